package io.ticklake.importer.internal.setting;

import io.ticklake.error.InvalidInputException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A template for the end of a path, in any letter case. A file inside an archive is named as if the archive were a folder,
 * and either name may match.
 *
 * <pre>
 * *  ?        any text, or any one character, within one name
 * {date}      20250314 or 2025-03-14
 * {symbol}    the symbol, or one of its parts, which are joined by dots; {SYMBOL} puts it in capitals
 * {exchange}  with any other name, the value of that column
 * </pre>
 */
public final class NamePattern {
    private static final String DATE = "((?:19|20|21)\\d\\d[-_.]?[01]\\d[-_.]?[0-3]\\d)";
    private static final Pattern ANY_DATE = Pattern.compile("(?<!\\d)" + DATE + "(?!\\d)");
    private static final Pattern PIECE = Pattern.compile("\\{[^}]*}|[*?{]|[^{*?]+");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\p{L}[\\p{L}\\p{N}_ ]*)}");
    private static final Pattern ARCHIVE = Pattern.compile("(?i)(.*\\.(?:zip|tar|tgz|gz|bz2|zst))/.*");

    /** Each {@code *} or placeholder multiplies the work of a match that fails. */
    private static final int MAX_WILDCARDS = 10;

    /** The placeholders, in the order of the pattern's groups. */
    private final List<String> placeholders = new ArrayList<>();

    private final Pattern pattern;

    /** What a name holds. */
    public record Match(@Nullable String symbol, @Nullable LocalDate date, Map<String, String> columns) {}

    NamePattern(String template) {
        List<String> pieces = PIECE.matcher(template.strip())
                .results()
                .map(MatchResult::group)
                .toList();
        if (pieces.stream().filter(piece -> piece.matches("[*{].*")).count() > MAX_WILDCARDS) {
            throw new InvalidInputException("A name pattern has at most " + MAX_WILDCARDS + " stars and placeholders");
        }
        StringBuilder regex = new StringBuilder("(?:^|/)");
        pieces.forEach(piece -> regex.append(regexOf(piece, template)));
        this.pattern = Pattern.compile(regex + "$", Pattern.CASE_INSENSITIVE);
    }

    /** The dates in a file's name. */
    public static List<LocalDate> datesIn(String path) {
        return ANY_DATE.matcher(path.substring(path.lastIndexOf('/') + 1))
                .results()
                .flatMap(found -> Stream.ofNullable(date(found.group())))
                .distinct()
                .toList();
    }

    public @Nullable Match match(String path) {
        Matcher found = pattern.matcher(path);
        if (!found.find()) {
            Matcher archive = ARCHIVE.matcher(path);
            return archive.matches() ? match(archive.group(1)) : null;
        }
        List<String> symbol = new ArrayList<>();
        LocalDate date = null;
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < placeholders.size(); i++) {
            String value = found.group(i + 1);
            switch (placeholders.get(i)) {
                case "symbol" -> symbol.add(value);
                case "SYMBOL" -> symbol.add(value.toUpperCase(Locale.ROOT));
                case "date" -> date = date(value);
                default -> columns.put(placeholders.get(i), value);
            }
        }
        return new Match(symbol.isEmpty() ? null : String.join(".", symbol), date, columns);
    }

    private String regexOf(String piece, String template) {
        if (!piece.startsWith("{")) {
            return piece.equals("*") ? "[^/]*" : piece.equals("?") ? "[^/]" : Pattern.quote(piece);
        }
        Matcher placeholder = PLACEHOLDER.matcher(piece);
        if (!placeholder.matches()) {
            throw new InvalidInputException("Unknown placeholder " + piece
                    + "; a name pattern takes {symbol}, {SYMBOL}, {date}, a column such as {exchange}, * and ?");
        }
        String name = placeholder.group(1);
        name = name.matches("(?i)symbol|date") && !name.equals("SYMBOL") ? name.toLowerCase(Locale.ROOT) : name;
        if (placeholders.contains(name) && !name.equalsIgnoreCase("symbol")) {
            throw new InvalidInputException("The name pattern '" + template + "' holds " + piece + " twice");
        }
        placeholders.add(name);
        return name.equals("date") ? DATE : "([^/]+?)";
    }

    private static @Nullable LocalDate date(String text) {
        try {
            return LocalDate.parse(text.replaceAll("\\D", ""), DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
