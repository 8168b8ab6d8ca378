package io.ticklake.engine.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.operator.TimeFilter;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.PredicateText;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.scan.FileSet;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/**
 * What ties a position to its sources: the tables' ids, and the steps that decide which rows there are. So a table may move or
 * gain a column, and a program may select other columns or move the start of a scan that it follows directly.
 */
final class SourcesDigest {
    private SourcesDigest() {}

    static String of(
            List<PlannedSource> sources,
            boolean sequenced,
            List<FollowedTable> tables,
            Function<FileSet, FollowedTable> tableOf) {
        StringBuilder text = new StringBuilder(
                sequenced + " " + tables.stream().map(FollowedTable::id).toList());
        for (PlannedSource source : sources) {
            // Filters stay as they were written, since what they become further down can depend on reference data.
            Plan rows =
                    Planner.COLUMNS_ONLY.push(TimeFilter.history(source.input()), Demand.of(List.of(), Order.TOTAL));
            // A position may lie beyond the end of a range, so under a later end it would pass ticks over.
            text.append('\n').append(source.type().replayRange().end());
            rows.steps()
                    .filter(step -> !(step instanceof Project))
                    .map(step -> step instanceof TableScan scan
                            ? tableOf.apply(scan.files()).id() + " " + PredicateText.of(scan.predicate())
                            : step.describe())
                    .forEach(line -> text.append(line).append('\0'));
        }
        return eightDigits(text.toString());
    }

    /** Tells the versions that the tables have reached from those of the same numbers in another history. */
    static String ofCommits(List<FollowedTable> tables) {
        return eightDigits(tables.stream().map(FollowedTable::commitId).toList().toString());
    }

    private static String eightDigits(String text) {
        return HexFormat.of()
                .toHexDigits(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).hashCode());
    }
}
