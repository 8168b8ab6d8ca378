package io.ticklake.importer.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.unpack.Member;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON Lines. The fields are the keys so far, exactly as they are spelled. A piece that brings a new key ends the source
 * and starts its {@link #rest()}, so pieces are parsed in order, and only converted side by side.
 */
public final class JsonSource implements Source {
    private static final String UTF_8_MARK = "\u00ef\u00bb\u00bf";

    /** An array of objects or arrays, or an object whose first line holds nothing else. */
    private static final Pattern DOCUMENT = Pattern.compile("\\[\\s*+[{\\[]|\\{[ \\t]*+\\R\\s*+\"");

    private static final Pattern FIRST_KEY = Pattern.compile("\\{[ \\t]*+(\"[^\"]*+\"[ \\t]*+:|})");

    private final LineParser parser;
    private final DoubleSupplier progress;
    private final JsonRows sample;
    private @Nullable JsonRows widened;
    private boolean sampleGiven;

    private JsonSource(LineParser parser, DoubleSupplier progress, JsonRows sample) {
        this.parser = parser;
        this.progress = progress;
        this.sample = sample;
    }

    /** Also true of other JSON, so that it is refused for what it is. */
    public static boolean recognises(Member file) {
        return DOCUMENT.matcher(startOf(file)).lookingAt() || objectLines(file) > 0;
    }

    /** How many lines of the head start as an object does; 0 unless at least half do, the first among them. */
    public static long objectLines(Member file) {
        if (firstKey(file).isEmpty()) {
            return 0;
        }
        List<String> lines =
                startOf(file).lines().filter(line -> !line.isBlank()).toList();
        long objects = lines.stream()
                .filter(line -> FIRST_KEY.matcher(line.strip()).lookingAt())
                .count();
        return 2 * objects >= lines.size() ? objects : 0;
    }

    /** The text up to the first value, which files of one feed have in common. */
    public static Optional<String> firstKey(Member file) {
        Matcher key = FIRST_KEY.matcher(startOf(file));
        return key.lookingAt() ? Optional.of(key.group(1)) : Optional.empty();
    }

    public static JsonSource open(Member file, Predicate<String> keeps, DoubleSupplier progress) throws IOException {
        if (objectLines(file) == 0) {
            throw new UnsupportedFeatureException(
                    "it is one JSON document, and only JSON Lines are read; put each tick "
                            + "on a line as a flat object, as \"jq -c '.[]'\" does for an array of them");
        }
        InputStream bytes = file.stream();
        bytes.skipNBytes(file.startsWith(UTF_8_MARK) ? UTF_8_MARK.length() : 0);
        LineParser parser = new LineParser(new Lines(new InputStreamReader(bytes, UTF_8.newDecoder())), keeps);
        JsonRows first = parser.next();
        if (first == null || first.keys().isEmpty()) {
            throw new InvalidInputException("its first lines hold no whole JSON object with a value");
        }
        return new JsonSource(parser, progress, first);
    }

    @Override
    public List<Field> fields() {
        return sample.keys().stream().map(Field::text).toList();
    }

    @Override
    public RawRows sample() {
        return sample;
    }

    @Override
    public @Nullable Supplier<RawRows> next() throws IOException {
        JsonRows rows = !sampleGiven ? sample : widened == null ? parser.next() : null;
        sampleGiven = true;
        if (rows != null && rows.keys().size() > sample.keys().size()) {
            widened = rows;
            return null;
        }
        return rows == null ? null : () -> rows;
    }

    @Override
    public @Nullable Source rest() {
        return widened == null ? null : new JsonSource(parser, progress, widened);
    }

    @Override
    public double progress() {
        return progress.getAsDouble();
    }

    @Override
    public void close() {}

    private static String startOf(Member file) {
        return new String(file.head(), ISO_8859_1)
                .substring(file.startsWith(UTF_8_MARK) ? UTF_8_MARK.length() : 0)
                .stripLeading();
    }
}
