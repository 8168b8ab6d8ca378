package io.ticklake.internal;

import io.ticklake.error.InvalidInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Enum constants as users spell them: {@code BY_TIME} is {@code by-time}. */
public final class EnumNames {
    private EnumNames() {}

    public static String spell(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The constant of this spelling, in any letter case; {@code what} names the choice in the error. */
    public static <E extends Enum<E>> E parse(Class<E> type, String what, String text) {
        for (E constant : type.getEnumConstants()) {
            if (spell(constant).equalsIgnoreCase(text.strip().replace('_', '-'))) {
                return constant;
            }
        }
        String known =
                Arrays.stream(type.getEnumConstants()).map(EnumNames::spell).collect(Collectors.joining(", "));
        throw new InvalidInputException("Unknown " + what + " '" + text + "'; choose one of " + known);
    }
}
