package io.ticklake.importer.internal.detect;

import io.ticklake.importer.internal.source.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
    private static final Pattern VOLUME = Pattern.compile("volume|v|成交量");

    static BarFields of(List<String> names) {
        Map<Integer, String> found = new HashMap<>();
        SPELLINGS.forEach(
                (price, spelling) -> first(names, price, spelling).ifPresent(field -> found.put(field, price)));
        boolean lacksClose = !found.containsValue("close");
        if (lacksClose) {
            first(names, "last", TICK_PRICE).ifPresent(field -> found.put(field, "close"));
        }
        if (found.size() < SPELLINGS.size()) {
            return new BarFields(Map.of(), false);
        }
        first(names, "volume", VOLUME).ifPresent(field -> found.put(field, "volume"));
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
        return TICK_PRICE.matcher(Names.key(name)).matches() || Names.key(name).matches("(bid|ask)(price)?");
    }

    /** Whether a field is a price at which a period ends. */
    static boolean isClosingPrice(String name) {
        return Names.key(name).matches("(adj|adjusted|px)?(close|closelast|settle|settlement|last|prc|收盘)" + AFFIX);
    }

    /** The field of the plain name, or else the first that is spelled so. */
    private static OptionalInt first(List<String> names, String plain, Pattern spelling) {
        return IntStream.concat(
                        IntStream.of(Names.indexOf(names, plain)).filter(field -> field >= 0),
                        IntStream.range(0, names.size())
                                .filter(field -> spelling.matcher(Names.key(names.get(field)))
                                        .matches()))
                .findFirst();
    }

    private static Pattern spelling(String words) {
        return Pattern.compile(AFFIX + "(?:" + words + ")" + AFFIX);
    }
}
