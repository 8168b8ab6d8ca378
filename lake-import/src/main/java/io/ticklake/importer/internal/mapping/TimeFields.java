package io.ticklake.importer.internal.mapping;

import java.util.ArrayList;
import java.util.List;

/**
 * The fields that make up a time. A part that does not stand in a field of its own is {@link #NONE}.
 *
 * @param amPm the field with AM or PM
 * @param fraction the field with the part of a second, in units of {@code fractionNanos}
 */
public record TimeFields(int date, int time, int amPm, int fraction, long fractionNanos) {
    public static final int NONE = -1;

    public static TimeFields of(int time) {
        return new TimeFields(NONE, time, NONE, NONE, 0);
    }

    public TimeFields withDate(int field) {
        return new TimeFields(field, time, amPm, fraction, fractionNanos);
    }

    public TimeFields withAmPm(int field) {
        return new TimeFields(date, time, field, fraction, fractionNanos);
    }

    public TimeFields withFraction(int field, long nanos) {
        return new TimeFields(date, time, amPm, field, nanos);
    }

    /** In the order of {@code --time}. */
    public List<Integer> all() {
        List<Integer> fields = new ArrayList<>(List.of(date, time, amPm, fraction));
        fields.removeAll(List.of(NONE));
        return fields;
    }
}
