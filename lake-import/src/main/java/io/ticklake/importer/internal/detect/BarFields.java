package io.ticklake.importer.internal.detect;

import io.ticklake.importer.internal.source.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The fields that make a file one of bars, by their names.
 *
 * @param byField for an open, a high, a low, a close and perhaps a volume, the name that bars give it; empty without all four
 * @param closeIsTickPrice whether the close is called {@code last} or {@code price}, as a tick's own price would be
 */
record BarFields(Map<Integer, String> byField, boolean closeIsTickPrice) {
    private static final String AFFIX = "(?:px|price|pric|价)?";
    private static final Map<String, Pattern> SPELLINGS = Map.of(
            "open", spelling("open|opn|o|开盘"),
            "high", spelling("high|hgh|h|最高"),
            "low", spelling("low|lw|l|最低"),
            "close", spelling("close|cls|closelast|c|收盘"));
    private static final Pattern TICK_PRICE = Pattern.compile("(?:px|trade)?(?:last|price|px|ltp)(?:price|px)?");
    private static final Pattern QUOTE_PRICE = Pattern.compile("(bid|ask)(price)?");
    private static final Pattern CLOSING_PRICE =
            Pattern.compile("(adj|adjusted|px)?(close|closelast|settle|settlement|last|prc|收盘)" + AFFIX);
    private static final Pattern VOLUME = Pattern.compile("volume|v|成交量");

    static BarFields of(List<String> names) {
        Map<Integer, String> found = new HashMap<>();
        for (Map.Entry<String, Pattern> price : SPELLINGS.entrySet()) {
            addFirst(found, price.getKey(), names, price.getKey(), price.getValue());
        }
        boolean lacksClose = !found.containsValue("close");
        if (lacksClose) {
            addFirst(found, "close", names, "last", TICK_PRICE);
        }
        if (found.size() < SPELLINGS.size()) {
            return new BarFields(Map.of(), false);
        }
        addFirst(found, "volume", names, "volume", VOLUME);
        return new BarFields(found, lacksClose);
    }

    /** Whether there are the four prices of one side of a quote, as in {@code bidopen}. */
    static boolean hasPrefixedPrices(List<String> names) {
        Set<String> keys = names.stream().map(Names::key).collect(Collectors.toSet());
        return keys.stream()
                .filter(key -> key.contains("open"))
                .anyMatch(open ->
                        SPELLINGS.keySet().stream().allMatch(price -> keys.contains(open.replace("open", price))));
    }

    static boolean isTickPrice(String name) {
        return TICK_PRICE.matcher(Names.key(name)).matches()
                || QUOTE_PRICE.matcher(Names.key(name)).matches();
    }

    /** Whether a field is a price at which a period ends. */
    static boolean isClosingPrice(String name) {
        return CLOSING_PRICE.matcher(Names.key(name)).matches();
    }

    /** Gives a role to the field of the plain name, or else to the first that is spelled so, if there is one. */
    private static void addFirst(
            Map<Integer, String> roles, String role, List<String> names, String plain, Pattern spelling) {
        int found = Names.indexOf(names, plain);
        for (int field = 0; found < 0 && field < names.size(); field++) {
            found = spelling.matcher(Names.key(names.get(field))).matches() ? field : -1;
        }
        if (found >= 0) {
            roles.put(found, role);
        }
    }

    private static Pattern spelling(String words) {
        return Pattern.compile(AFFIX + "(?:" + words + ")" + AFFIX);
    }
}
