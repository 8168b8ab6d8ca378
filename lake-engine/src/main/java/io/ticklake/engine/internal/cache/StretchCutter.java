package io.ticklake.engine.internal.cache;

import io.ticklake.Column;
import io.ticklake.Session;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Verdict;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Cuts the time that some files cover into {@link Stretch}es, by the log's statistics alone.
 *
 * <p>Files that overlap in time form a group. Small groups of one trading date are joined, and a group of several dates is cut
 * between dates. So a change to one date leaves the stretches of the others as they were, and so does another time range.
 */
final class StretchCutter {
    /** Groups are joined up to this size. A larger day is several entries, so that a replay which stops early keeps some. */
    private static final long MAX_JOINED_ROWS = 1 << 22;

    /** A group is not cut into smaller stretches than this, on average: each costs a file. */
    private static final long MIN_CUT_ROWS = 1 << 15;

    private final Column time;
    private final Session session;

    StretchCutter(FileSet files) {
        this.time = files.timeColumn();
        this.session = files.table().session();
    }

    /** The stretches that have any of the wanted times, in order, and each narrowed to the first and last of those. */
    List<Stretch> cut(List<FileEntry> files, KeySet wanted) {
        List<Stretch> stretches = new ArrayList<>();
        for (Stretch group : joinSmall(near(wanted, groups(files)))) {
            for (Stretch stretch : cutByDates(group)) {
                List<Key> edges = wanted.intersect(stretch.times()).edges();
                if (!edges.isEmpty()) {
                    long last =
                            edges.size() % 2 == 0 ? edges.get(edges.size() - 1).asLong() - 1 : Long.MAX_VALUE;
                    stretches.add(new Stretch(stretch.files(), edges.get(0).asLong(), last));
                }
            }
        }
        return stretches;
    }

    private List<Stretch> groups(List<FileEntry> files) {
        List<FileEntry> byTime = files.stream()
                .filter(file -> !file.statsOf(time.name()).allNull())
                .sorted(Comparator.comparingLong(this::firstOf))
                .toList();
        List<Stretch> groups = new ArrayList<>();
        for (int from = 0, to; from < byTime.size(); from = to) {
            long reach = lastOf(byTime.get(from));
            for (to = from + 1; to < byTime.size() && firstOf(byTime.get(to)) <= reach; to++) {
                reach = Math.max(reach, lastOf(byTime.get(to)));
            }
            groups.add(new Stretch(byTime.subList(from, to), firstOf(byTime.get(from)), reach));
        }
        return groups;
    }

    /** Leaves out the groups that cannot share a date with a wanted time, which spares a short read of a long table their dates. */
    private List<Stretch> near(KeySet wanted, List<Stretch> groups) {
        long margin = Duration.ofDays(2).toNanos() / Times.nanosPerUnit(time.type());
        return groups.stream()
                .filter(group -> wanted.covers(
                                Key.of(Times.plusClamped(group.first(), -margin)),
                                Key.of(Times.plusClamped(group.last(), margin)))
                        != Verdict.NONE)
                .toList();
    }

    private List<Stretch> joinSmall(List<Stretch> groups) {
        List<Stretch> joined = new ArrayList<>();
        for (int from = 0, to; from < groups.size(); from = to) {
            Stretch head = groups.get(from);
            long dateEnd = startOf(dayOf(head.first()) + 1);
            List<FileEntry> files = new ArrayList<>(head.files());
            long rows = head.rows();
            for (to = from + 1; to < groups.size() && groups.get(to).last() < dateEnd; to++) {
                rows += groups.get(to).rows();
                if (rows > MAX_JOINED_ROWS) {
                    break;
                }
                files.addAll(groups.get(to).files());
            }
            joined.add(new Stretch(files, head.first(), groups.get(to - 1).last()));
        }
        return joined;
    }

    /** Sparse data is cut every 2, 4 or more days, counted from 1970 so that the cuts stay where they are as it grows. */
    private List<Stretch> cutByDates(Stretch group) {
        long rows = group.rows();
        if (rows < 2 * MIN_CUT_ROWS) {
            return List.of(group);
        }
        long firstDay = dayOf(group.first());
        long lastDay = dayOf(group.last());
        long step = 1;
        while ((double) rows * step / (lastDay - firstDay + 1) < MIN_CUT_ROWS) {
            step *= 2;
        }
        List<Stretch> stretches = new ArrayList<>();
        for (long day = firstDay - Math.floorMod(firstDay, step); day <= lastDay; day += step) {
            long from = day <= firstDay ? group.first() : startOf(day);
            long to = day + step > lastDay ? group.last() : startOf(day + step) - 1;
            List<FileEntry> files = group.files().stream()
                    .filter(file -> firstOf(file) <= to && lastOf(file) >= from)
                    .toList();
            if (from <= to) {
                stretches.add(new Stretch(files, from, to));
            }
        }
        return stretches;
    }

    private long dayOf(long stored) {
        return session.dateOf(Times.toInstant(stored, time.type())).toEpochDay();
    }

    private long startOf(long epochDay) {
        return Times.toUnitsClamped(session.start(LocalDate.ofEpochDay(epochDay)), time.type());
    }

    private long firstOf(FileEntry file) {
        Key min = file.statsOf(time.name()).min();
        return min == null ? Long.MIN_VALUE : min.asLong();
    }

    private long lastOf(FileEntry file) {
        Key max = file.statsOf(time.name()).max();
        return max == null ? Long.MAX_VALUE : max.asLong();
    }
}
