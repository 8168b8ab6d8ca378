package io.ticklake.importer.internal.detect;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.TimeText;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the capitals that start a file's name for its symbol, if the rest of the name cannot be part of it. The dates of the
 * file's own rows cannot, nor can a word such as {@code trades}. Any other number may tell one contract from another, as in
 * {@code ES 03-24}; and so may a currency, or a name, as in {@code NIFTY BANK}.
 */
final class FileNameSymbol {
    private static final Pattern LEADING_TICKER =
            Pattern.compile("(\\^?[A-Z][A-Z0-9]*(?:[._=-][A-Z][A-Z0-9]*)*!?)((?:[^\\p{L}\\p{N}].*)?)");

    /** What programs and people call a file of anything. */
    private static final String GENERIC_WORDS =
            "(?:export|data|dat|trade|tick|quote|price|output|input|download|result|query"
                    + "|file|sample|dump|report|history|historical|bars|book|sheet|table|untitled|part|temp|tmp|daily|weekly|monthly"
                    + "|intraday|bid|ask|last|copy)s?";

    /** Such a word, or the length of a bar as MetaTrader names it. */
    private static final Pattern GENERIC =
            Pattern.compile("(?i)(?!ask|bid|last)" + GENERIC_WORDS + "(?![a-z]).*|(?:m|mn|h|d|w)(?:1|4|5|15|30)");

    private static final String CURRENCIES =
            "(?:usd[tc]?|eur|gbp|jpy|chf|cad|aud|nzd|cn[yh]|hkd|sgd|krw|inr|brl|try|btc|xbt|eth|bnb)";

    private static final String OF_A_CONTRACT =
            "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|march|june|september"
                    + "|december|call|put|perp|[fghjkmnquvxzcp](?=\\d))(?!\\p{L})";
    private static final Pattern CONTRACT =
            Pattern.compile("(?i)(?<![\\p{L}\\p{N}])(?![mh]\\d\\d?(?!\\d))" + OF_A_CONTRACT);

    /** A generic word; or, unless a space comes before it, any other in small letters. */
    private static final Pattern FIRST_WORD = Pattern.compile("[-_., ]+(?i:" + GENERIC_WORDS + ")(?!\\p{L})|[-_.](?!"
            + OF_A_CONTRACT + "|" + CURRENCIES + "(?!\\p{L}))\\p{Ll}{3}");

    /** The length of a bar, or the number of a copy. */
    private static final Pattern HARMLESS =
            Pattern.compile("(?i)(?<!\\d)\\d{1,3} ?(s|sec|m|min|h|d)(?!\\p{L})|\\(\\d+\\)");

    /** A year, perhaps with its month, its day and a time. */
    private static final Pattern PERIOD = Pattern.compile(
            "(?<!\\d)((?:19|20)\\d\\d)(?:[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3]\\d)(?:[T_ -]?(?:\\d{4}|\\d{6}|\\d\\d(?:[-_.]\\d\\d){0,2})(?!\\d))??)?)?(?!\\d)");

    /** A weekend and a holiday may lie between a name's date and the first rows. */
    private static final int SLACK_DAYS = 4;

    private FileNameSymbol() {}

    /** Empty if the name starts with no ticker. It is refused if it may go on with more of the symbol. */
    static Optional<String> of(String path, SampleTimes times) {
        Matcher name = LEADING_TICKER.matcher(Names.stem(path));
        if (!name.matches() || GENERIC.matcher(name.group(1)).matches()) {
            return Optional.empty();
        }
        String ticker = name.group(1);
        Matcher word = FIRST_WORD.matcher(name.group(2));
        String beforeWords = word.find() ? name.group(2).substring(0, word.start()) : name.group(2);
        boolean contractInWords = CONTRACT.matcher(name.group(2)).find(beforeWords.length());
        if (!contractInWords && isDatesOf(times, HARMLESS.matcher(beforeWords).replaceAll(""))) {
            return Optional.of(ticker);
        }
        String whole = contractInWords ? name.group() : ticker + beforeWords;
        String ending = path.substring(path.lastIndexOf('/') + 1 + whole.length());
        throw new InvalidInputException("it has no symbol column, and by its name the symbol may be " + ticker + " or "
                + whole + "; give " + Setting.NAME_PATTERN.with("{symbol}" + ending) + " for the longer, or "
                + Setting.SYMBOL.with(ticker));
    }

    /** A name pattern that takes all that is not plainly something else, for advice. */
    static String patternFor(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        String ending = name.substring(Names.stem(path).length());
        return "{symbol}" + (name.contains("_") ? "_*" : ending);
    }

    /** Whether a text holds nothing but dates, between which some of the rows lie. */
    private static boolean isDatesOf(SampleTimes times, String text) {
        List<MatchResult> periods = PERIOD.matcher(text).results().toList();
        if (!PERIOD.matcher(text).replaceAll("").matches("[-_., ]*(to[-_., ]*)?")) {
            return false;
        } else if (periods.isEmpty() || times.present().findAny().isEmpty()) {
            return true;
        }
        long from = dayOf(periods.get(0), 1, 1) - SLACK_DAYS;
        long until = dayOf(periods.get(periods.size() - 1), 12, 31) + SLACK_DAYS;
        return times.present()
                .map(time -> Math.floorDiv(time, TimeText.NANOS_PER_DAY))
                .anyMatch(day -> day >= from && day <= until);
    }

    private static long dayOf(MatchResult period, int usualMonth, int usualDay) {
        int month = period.group(2) == null ? usualMonth : Integer.parseInt(period.group(2));
        int day = period.group(3) == null ? usualDay : Integer.parseInt(period.group(3));
        return LocalDate.of(Integer.parseInt(period.group(1)), month, 1).toEpochDay() + day - 1;
    }
}
