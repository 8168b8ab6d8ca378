package io.ticklake.importer.internal.map;

import io.ticklake.error.InvalidInputException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A template for the end of a path, in any letter case. {@code *} is any text within one name, {@code {date}} is
 * 20250314 or 2025-03-14, {@code {symbol}} is the symbol, and {@code {SYMBOL}} the symbol to be put in capitals. A file
 * inside a zip is named as if the zip were a folder, and either name may match.
 */
final class NamePattern {
    private static final String DATE = "(?<date>(?:19|20|21)\\d\\d[-_.]?[01]\\d[-_.]?[0-3]\\d)";
    private static final Pattern ANY_DATE = Pattern.compile("(?<!\\d)" + DATE + "(?!\\d)");
    private static final Pattern PIECE = Pattern.compile("\\{[^}]*}|\\*|[^{*]+|\\{");

    private final String template;
    private final Pattern pattern;

    /** What a name holds. */
    record Match(@Nullable String symbol, @Nullable LocalDate date) {}

    NamePattern(String template) {
        List<String> pieces = PIECE.matcher(template.strip())
                .results()
                .map(piece -> piece.group())
                .toList();
        if (pieces.stream().filter("{symbol}"::equalsIgnoreCase).count() > 1
                || Collections.frequency(pieces, "{date}") > 1) {
            throw new InvalidInputException("The name pattern '" + template + "' holds a placeholder twice");
        }
        this.template = template;
        this.pattern = Pattern.compile(
                pieces.stream().map(NamePattern::regex).collect(Collectors.joining("", "(?:^|/)", "$")),
                Pattern.CASE_INSENSITIVE);
    }

    /** The date in a file's name, if it shows exactly one. */
    static @Nullable LocalDate soleDate(String path) {
        List<LocalDate> dates = ANY_DATE.matcher(path.substring(path.lastIndexOf('/') + 1))
                .results()
                .flatMap(found -> Stream.ofNullable(date(found.group())))
                .distinct()
                .toList();
        return dates.size() == 1 ? dates.get(0) : null;
    }

    @Nullable
    Match match(String path) {
        Matcher found = pattern.matcher(path);
        if (!found.find()) {
            int zip = path.toLowerCase(Locale.ROOT).lastIndexOf(".zip/");
            return zip < 0 ? null : match(path.substring(0, zip + ".zip".length()));
        }
        String symbol = template.contains("{symbol}")
                ? found.group("symbol")
                : template.contains("{SYMBOL}") ? found.group("symbol").toUpperCase(Locale.ROOT) : null;
        return new Match(symbol, template.contains("{date}") ? date(found.group("date")) : null);
    }

    private static String regex(String piece) {
        return switch (piece) {
            case "*" -> "[^/]*";
            case "{symbol}", "{SYMBOL}" -> "(?<symbol>[^/]+?)";
            case "{date}" -> DATE;
            default -> {
                if (piece.startsWith("{")) {
                    throw new InvalidInputException(
                            "Unknown placeholder " + piece + "; a name pattern takes {symbol}, {SYMBOL}, {date} and *");
                }
                yield Pattern.quote(piece);
            }
        };
    }

    private static @Nullable LocalDate date(String text) {
        try {
            return LocalDate.parse(text.replaceAll("\\D", ""), DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
