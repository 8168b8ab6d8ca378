package io.ticklake.importer.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.value.DecimalMark;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Delimited text. Decompressing and cutting it into blocks happen in order; parsing them does not. */
public final class TextSource implements Source {
    /** The property that holds a header in whose place names were given. */
    public static final String REPLACED_HEADER = "replaced header";

    /** The property that holds the lines above the header. */
    public static final String TITLE = "title lines";

    private final Map<String, String> properties = new HashMap<>();
    private final InputStream bytes;
    private final DoubleSupplier progress;
    private final Blocks blocks;
    private final Dialect dialect;
    private final @Nullable MixedRecords mixed;
    private final Header header;
    private final @Nullable DecimalMark givenMark;
    private final List<String> notes = new ArrayList<>();
    private final RawRows sample;
    private boolean sampleGiven;

    /** Reads the first block. If that fails, the caller closes the stream. */
    public TextSource(InputStream bytes, DoubleSupplier progress, Settings settings) throws IOException {
        if (settings.text(Setting.REFUSE).isPresent() && !settings.isOwn(Setting.NAMES)) {
            throw new InvalidInputException(settings.text(Setting.REFUSE).orElseThrow()
                    + ". To read it all the same, give --preset none and describe it with --names");
        }
        this.bytes = bytes;
        this.progress = progress;
        this.blocks = new Blocks(readerOf(bytes, settings.get(Setting.ENCODING).orElse(UTF_8)));
        String lastSkipped = blocks.skipLines(settings.get(Setting.SKIP_LINES).orElse(0));
        String head = blocks.head();
        if (head.isEmpty() && settings.text(Setting.NAMES).isEmpty()) {
            throw new InvalidInputException("it is empty");
        }
        this.dialect = Dialect.of(head, settings);
        Optional<String> records = settings.get(Setting.RECORDS);
        if (records.isEmpty()) {
            this.mixed = null;
            this.header = HeaderSearch.find(dialect.firstLines(head, blocks.line()), settings);
            if (header.line() != null) {
                properties.put(
                        TITLE,
                        head.lines()
                                .limit(header.line().number() - blocks.line())
                                .collect(Collectors.joining("\n")));
                blocks.skipLines(header.line().nextNumber() - blocks.line());
            } else if (settings.isRemembered(Setting.SKIP_LINES)) {
                requireNoRow(lastSkipped);
            }
            Blocks.Block first = blocks.next(dialect);
            this.sample = new TextRows(first == null ? new Tokenizer(1) : tokenize(first), header);
        } else {
            this.mixed = new MixedRecords(records.get(), dialect);
            RawRows first = null;
            for (Blocks.Block block; first == null && (block = blocks.next(dialect)) != null; ) {
                first = mixed.select(tokenize(block));
            }
            this.header = mixed.header();
            this.sample = requireNonNull(first);
        }
        this.givenMark = settings.get(Setting.DECIMAL).orElse(null);
        properties.putAll(header.properties());
        if (header.line() != null
                && settings.text(Setting.NAMES).isPresent()
                && !header.line().names().containsAll(header.names())) {
            String line = String.join(",", header.line().names());
            properties.put(REPLACED_HEADER, line);
            notes.add(
                    "The line '" + line + "' was passed over as a header or a title; the columns have the given names");
        }
    }

    @Override
    public List<Field> fields() {
        return header.names().stream().map(Field::text).toList();
    }

    @Override
    public RawRows sample() {
        return sample;
    }

    @Override
    public @Nullable Supplier<RawRows> next() throws IOException {
        if (!sampleGiven) {
            sampleGiven = true;
            return () -> sample;
        }
        Blocks.Block block = blocks.next(dialect);
        if (block == null) {
            return null;
        } else if (mixed == null) {
            return () -> new TextRows(tokenize(block), header);
        }
        RawRows rows = requireNonNull(mixed.select(tokenize(block)));
        return () -> rows;
    }

    @Override
    public double progress() {
        return progress.getAsDouble();
    }

    @Override
    public DecimalMark decimalMark(IntPredicate fields) {
        return givenMark != null
                ? givenMark
                : DecimalMarkDetector.of(sample, header.names(), fields, dialect.delimiter());
    }

    @Override
    public Map<String, String> properties() {
        return properties;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private Tokenizer tokenize(Blocks.Block block) {
        return new Tokenizer(block.firstLine()).read(dialect, block);
    }

    /** Refuses a remembered {@code --skip-lines} that would skip rows, in a file without the first one's title. */
    private void requireNoRow(String skipped) {
        if (dialect.firstLines(skipped, 1).stream()
                .anyMatch(line -> line.cells().size() == header.width() && !line.isWords())) {
            throw new InvalidInputException(
                    "the table's earlier files began with lines to skip, but this one's look like "
                            + "rows; give --skip-lines 0, or the number to skip");
        }
    }

    private static Reader readerOf(InputStream bytes, Charset unmarked) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(
                text, Charsets.toCharset(text.getBOMCharsetName(), unmarked).newDecoder());
    }
}
