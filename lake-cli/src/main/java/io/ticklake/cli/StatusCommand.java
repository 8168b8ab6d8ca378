package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.TableStatus;
import io.ticklake.TableStatus.Kind;
import io.ticklake.engine.internal.upkeep.TableChoice;
import io.ticklake.error.TickLakeException;
import io.ticklake.internal.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description =
                "Show how fresh each table is, and what holds its bytes. Exit with 1 if one is stale or unreadable.")
final class StatusCommand extends LakeOrTableCommand {
    private static final List<String> COLUMNS = List.of(
            "table",
            "kind",
            "version",
            "lastCommit",
            "lastTick",
            "ageSeconds",
            "stale",
            "files",
            "smallFiles",
            "liveBytes",
            "taggedBytes",
            "oldBytes",
            "expiredBytes",
            "bytesByTag",
            "problem");

    /** People get the tags in a list of their own, and the problems as messages. */
    private static final int COLUMNS_FOR_PEOPLE = COLUMNS.indexOf("bytesByTag");

    @Option(
            names = "--max-age",
            paramLabel = "DURATION",
            description = "A table is stale if its newest tick is older than this, such as 5m.")
    @Nullable
    Duration maxAge;

    private final List<List<Object>> tags = new ArrayList<>();

    @Override
    long run(Lake lake, List<String> named) {
        List<String> names = TableChoice.among(lake, named, except);
        requireSome(names);
        List<List<@Nullable Object>> rows = names.stream()
                .map(name -> rowOf(lake, name, named.contains(name)))
                .toList();
        if (!output.isForPeople()) {
            return output.write(COLUMNS, rows, console());
        }
        output.write(
                COLUMNS.subList(0, COLUMNS_FOR_PEOPLE),
                rows.stream().map(row -> row.subList(0, COLUMNS_FOR_PEOPLE)).toList(),
                console());
        if (!tags.isEmpty()) {
            console().print("");
            output.write(List.of("table", "tag", "bytes"), tags, console());
        }
        return rows.size();
    }

    /** One table that cannot be read must not hide the others. */
    private List<@Nullable Object> rowOf(Lake lake, String name, boolean isNamed) {
        TableStatus status;
        try {
            status = lake.table(name).status();
        } catch (TickLakeException e) {
            fail(name + ": " + e.getMessage());
            List<@Nullable Object> row = new ArrayList<>(Collections.nCopies(COLUMNS.size(), null));
            row.set(0, name);
            row.set(COLUMNS.indexOf("problem"), e.getMessage());
            return row;
        }
        status.bytesByTag().forEach((tag, bytes) -> tags.add(List.of(name, tag, bytes)));
        return Arrays.asList(
                name,
                status.kind().toString(),
                status.version(),
                status.lastCommit(),
                status.lastTick(),
                status.age() == null ? null : status.age().toSeconds(),
                judgeAge(name, status, isNamed),
                status.files(),
                status.smallFiles(),
                status.liveBytes(),
                status.taggedBytes(),
                status.oldBytes(),
                status.expiredBytes(),
                status.bytesByTag(),
                judgeFiles(name, status.missingFiles()));
    }

    /** Whether the table is stale, or null if it is not expected to have new ticks. */
    private @Nullable Boolean judgeAge(String name, TableStatus status, boolean isNamed) {
        if (maxAge == null || (!isNamed && (status.kind() == Kind.REFERENCE || status.kind() == Kind.FOREIGN))) {
            return null;
        }
        boolean stale = status.isStale(maxAge);
        if (stale) {
            fail(name + " is stale: "
                    + (status.lastTick() == null
                            ? "its log knows of no tick"
                            : "it has had no new tick for more than " + Durations.spell(maxAge) + "; the last is of "
                                    + status.lastTick()));
        }
        return stale;
    }

    private @Nullable String judgeFiles(String name, List<String> missing) {
        if (missing.isEmpty()) {
            return null;
        }
        String problem =
                "The latest version lacks " + Words.count(missing.size(), "file") + ", such as " + missing.get(0);
        fail(name + ": " + problem);
        return problem;
    }
}
