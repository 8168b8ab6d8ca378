package io.ticklake.importer.internal.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a column's name says about it, whatever its letter case, padding and punctuation. */
public final class Names {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern EXTENSIONS = Pattern.compile(
            "(?i)(\\.(csv|tsv|psv|txt|dat|gz|bz2|xz|zst|zip|tar|tgz|jsonl?|ndjson|parquet|arrows?|feather|dbn|h5|hdf5?))+$");
    private static final Set<String> PLAIN_TIMES = words("ts timestamp time datetime");
    private static final Set<String> TIME_WORDS = words("ts timestamp time datetime date dt epoch unix t at");
    private static final List<Set<String>> SYMBOLS = List.of(
            words("symbol"),
            words("sym ticker ric tradingsymbol tickersymbol tckrsymb"),
            words("instrument pair security contract product productid instrumentname instid"),
            words("stock isin instrumentid symroot"));
    private static final Set<String> AMOUNT_WORDS = words(
            "price px bid ask offer last open high low close mid vwap size sz qty quantity volume vol amount cost");
    private static final Set<String> ID_WORDS = words("id no num number seq sequence seqno seqnum");
    private static final Set<String> DETAIL_WORDS =
            words("side venue exchange ex condition conditions cond type action currency flag flags");

    private static final Pattern TIME_KEY = Pattern.compile(".*(time|(?<!up)date|edat)|ts(event|recv)");
    private static final Pattern CONTRACT_DATE_KEY =
            Pattern.compile(".*(expir|maturity|delivery|valuedate).*|exp(date)?");
    private static final Pattern AMOUNT_ENDING = Pattern.compile(".*(price|px|size|qty|quantity|volume|amount)");
    private static final Pattern ID_ENDING = Pattern.compile(".*((?<![abm])id|number)");
    private static final Pattern DETAIL_ENDING = Pattern.compile(".*(side|type|condition|flags?)");
    private static final Pattern REFERENCE_KEY =
            Pattern.compile("(?!.*(date|time|day)).*(dividend|split).*|capitalgains|member|contract");
    private static final Pattern DIGITS = Pattern.compile("\\d*");

    private Names() {}

    /** The form under which two spellings of a name are equal. */
    public static String key(String name) {
        for (int at = 0; at < name.length(); at++) {
            if (name.charAt(at) < 'a' || name.charAt(at) > 'z') {
                return WORD_BREAK.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
            }
        }
        return name;
    }

    /** The index of a name: spelled so, or else in another letter case, or else the only one with its {@link #key}; or -1. */
    public static int indexOf(List<String> names, String name) {
        if (names.contains(name)) {
            return names.indexOf(name);
        }
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(name.strip())) {
                return i;
            }
        }
        String wanted = key(name);
        int found = -1;
        for (int i = 0; i < names.size() && !wanted.isEmpty(); i++) {
            if (key(names.get(i)).equals(wanted)) {
                if (found >= 0) {
                    return -1;
                }
                found = i;
            }
        }
        return found;
    }

    /** Whether a name, in which {@code *} stands for any text, is one of a column's names. */
    public static boolean matches(String pattern, String... names) {
        if (!pattern.contains("*")) {
            String wanted = key(pattern);
            return Arrays.stream(names).anyMatch(name -> key(name).equals(wanted));
        }
        String regex = Arrays.stream(pattern.split("\\*+", -1)).map(Names::key).collect(Collectors.joining(".*"));
        return Arrays.stream(names).anyMatch(name -> key(name).matches(regex));
    }

    /** A file's name without its folders, and without the extensions of formats and compression. */
    public static String stem(String path) {
        return EXTENSIONS.matcher(path.substring(path.lastIndexOf('/') + 1)).replaceFirst("");
    }

    /** Gives a name to each column that has none, and a number to each repeat. */
    public static List<String> distinct(List<String> names) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> distinct = new ArrayList<>();
        for (String given : names) {
            String base = given.isBlank() ? "column_" + (distinct.size() + 1) : given.strip();
            String name = base;
            for (int repeat = 2; !taken.add(name); repeat++) {
                name = base + "_" + repeat;
            }
            distinct.add(name);
        }
        return distinct;
    }

    /** A name that a table can tell from others in any letter case: of the JSON keys m and M, M becomes M_2. */
    public static String distinctInCase(List<String> names, String name) {
        long before = names.stream()
                .filter(other -> other.equalsIgnoreCase(name) && other.compareTo(name) > 0)
                .count();
        return before == 0 ? name : name + "_" + (before + 1);
    }

    /** A plain name for the time of a row, which wins over {@code local_timestamp} and its like. */
    public static boolean isPlainTime(String name) {
        return PLAIN_TIMES.contains(key(name));
    }

    public static boolean suggestsTime(String name) {
        String key = key(name);
        return !Collections.disjoint(TIME_WORDS, wordsOf(name))
                || key.contains("timestamp")
                || TIME_KEY.matcher(key).matches();
    }

    /** A date or time of the contract, such as its expiry, which is never the tick's own. */
    public static boolean isContractDate(String name) {
        return CONTRACT_DATE_KEY.matcher(key(name)).matches();
    }

    /** How surely the name means the symbol: 0 is the surest, and {@link Integer#MAX_VALUE} not at all. */
    public static int symbolRank(String name) {
        String key = key(name);
        for (int rank = 0; rank < SYMBOLS.size(); rank++) {
            if (SYMBOLS.get(rank).contains(key)) {
                return rank;
            }
        }
        return Integer.MAX_VALUE;
    }

    public static boolean suggestsSymbol(String name) {
        return symbolRank(name) != Integer.MAX_VALUE;
    }

    /** A price or a size. */
    public static boolean isAmount(String name) {
        return endsIn(name, AMOUNT_WORDS, AMOUNT_ENDING);
    }

    public static boolean isId(String name) {
        return endsIn(name, ID_WORDS, ID_ENDING);
    }

    /** A side, a venue, a condition or the like, whose codes may look like symbols. */
    public static boolean isDetail(String name) {
        return endsIn(name, DETAIL_WORDS, DETAIL_ENDING);
    }

    /** A column of actions, of a universe or of rolls, whose values are no times although a ratio may look like one. */
    public static boolean isReferenceData(String name) {
        return REFERENCE_KEY.matcher(key(name)).matches();
    }

    /** Its values name something, and are not counted or measured. */
    public static boolean isLabel(String name) {
        return isId(name) || isDetail(name);
    }

    /** Tests the last word that is not a number, as {@code px} is in {@code bid_px_00}. */
    private static boolean endsIn(String name, Set<String> words, Pattern ending) {
        String last = "";
        for (String word : wordsOf(name)) {
            last = DIGITS.matcher(word).matches() ? last : word;
        }
        return words.contains(last) || ending.matcher(last).matches();
    }

    /** The words of a name, in lower case. */
    public static List<String> wordsOf(String name) {
        String[] words = WORD_BREAK.split(name, 0);
        for (int i = 0; i < words.length; i++) {
            words[i] = words[i].toLowerCase(Locale.ROOT);
        }
        return List.of(words);
    }

    private static Set<String> words(String spaced) {
        return Set.of(spaced.split(" ", -1));
    }
}
