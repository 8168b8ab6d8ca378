package io.ticklake.importer.internal.detect;

import io.ticklake.importer.internal.source.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields that make a file one of bars. */
final class BarFields {
    static final List<String> PRICES = List.of("open", "high", "low", "close");

    private BarFields() {}

    /** If there are an open, a high, a low and a close: the names that bars give them and the volume, by field. */
    static Map<Integer, String> find(List<String> names) {
        Map<Integer, String> found = new HashMap<>();
        for (String price : PRICES) {
            int field = indexOf(names, price, price + "price", price + "px", price.substring(0, 1));
            if (field < 0) {
                return Map.of();
            }
            found.put(field, price);
        }
        int volume = indexOf(names, "volume", "v");
        if (volume >= 0) {
            found.put(volume, "volume");
        }
        return found;
    }

    private static int indexOf(List<String> names, String... spellings) {
        return Arrays.stream(spellings)
                .mapToInt(name -> Names.indexOf(names, name))
                .filter(field -> field >= 0)
                .findFirst()
                .orElse(-1);
    }
}
