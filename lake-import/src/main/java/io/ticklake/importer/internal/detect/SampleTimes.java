package io.ticklake.importer.internal.detect;

import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.Times;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A sample's times as a mapping reads them, before any zone is applied. A bad or missing one is {@link RowTimes#ABSENT}. */
final class SampleTimes {
    private static final int FIRST_ROWS = 200;

    final long[] nanos;
    private int local;
    private int zoned;

    SampleTimes(Sample sample, TimeMapping mapping) {
        this(sample, mapping, sample.rows.size());
    }

    private SampleTimes(Sample sample, TimeMapping mapping, int rows) {
        RowTimes times = new RowTimes(mapping, sample.fields, sample.rows, List.of());
        nanos = new long[rows];
        for (int row = 0; row < nanos.length; row++) {
            try {
                nanos[row] = times.at(row);
            } catch (BadValue e) {
                nanos[row] = RowTimes.ABSENT;
            }
            if (nanos[row] != RowTimes.ABSENT) {
                local += times.isLocal() ? 1 : 0;
                zoned += times.isLocal() ? 0 : 1;
            }
        }
    }

    /** For questions that are asked of every file, and that a few rows answer. */
    static SampleTimes ofFirstRows(Sample sample, TimeMapping mapping) {
        return new SampleTimes(sample, mapping, Math.min(FIRST_ROWS, sample.rows.size()));
    }

    /** Whether some have no zone. */
    boolean anyLocal() {
        return local > 0;
    }

    boolean anyZoned() {
        return zoned > 0;
    }

    LongStream present() {
        return Arrays.stream(nanos).filter(time -> time != RowTimes.ABSENT);
    }

    boolean areDatesAlone() {
        return local > 0 && zoned == 0 && present().allMatch(time -> time % TimeText.NANOS_PER_DAY == 0);
    }

    /** The coarsest of a minute, a second, a millisecond, a microsecond and a nanosecond that all are a whole number of. */
    long resolution() {
        return LongStream.of(60 * Times.NANOS_PER_SECOND, Times.NANOS_PER_SECOND, 1_000_000, 1000, 1)
                .filter(unit -> present().allMatch(time -> time % unit == 0))
                .findFirst()
                .orElseThrow();
    }

    /** Whether these are the times of a coarser clock, with more digits. */
    boolean refines(SampleTimes coarse) {
        long unit = coarse.resolution();
        return resolution() < unit
                && coarse.present().findAny().isPresent()
                && IntStream.range(0, nanos.length)
                        .allMatch(row -> coarse.nanos[row] == RowTimes.ABSENT
                                || (nanos[row] != RowTimes.ABSENT
                                        && nanos[row] - Math.floorMod(nanos[row], unit) == coarse.nanos[row]));
    }
}
