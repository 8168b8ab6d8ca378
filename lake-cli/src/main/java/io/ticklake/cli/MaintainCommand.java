package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.Maintenance;
import io.ticklake.Maintenance.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "maintain", description = "Expire old sessions if asked, compact and vacuum, across a lake.")
final class MaintainCommand extends LakeOrTableCommand {
    @Option(
            names = "--keep",
            paramLabel = "DURATION",
            description = "Remove the sessions that ended this long before a table's newest tick, such as 90d.")
    @Nullable
    Duration keep;

    @Option(names = "--dry-run", description = "Tell what would be done, and change nothing.")
    boolean dryRun;

    @Override
    boolean printsResults() {
        return true;
    }

    @Override
    long run(Lake lake, List<String> named) {
        Maintenance chosen = Maintenance.DEFAULTS.tables(named).except(except).dryRun(dryRun);
        List<Report> reports = lake.maintain(UsageException.checking(() -> keep == null ? chosen : chosen.keep(keep)));
        requireSome(reports);
        reports.forEach(this::tell);
        if (dryRun) {
            console().tell("Dry run: nothing was changed");
        }
        Result.write(reports.stream().map(this::resultOf).toList(), output, console());
        return reports.stream().mapToLong(Report::rowsRemoved).sum();
    }

    private void tell(Report report) {
        List<String> done = new ArrayList<>();
        if (report.expiredBefore() != null) {
            done.add(Words.count(report.rowsRemoved(), "row") + " before " + report.expiredBefore() + " expired");
        }
        if (report.filesRemoved() > 0) {
            done.add(Words.count(report.filesRemoved(), "file") + " removed and " + Words.number(report.filesAdded())
                    + " added");
        }
        if (report.filesDeleted() + report.checkpointsDeleted() > 0) {
            done.add(Words.bytes(report.bytesDeleted()) + " freed");
        }
        if (!done.isEmpty() || (report.note() == null && report.failure() == null)) {
            console().tell(report.table() + ": " + (done.isEmpty() ? "nothing to do" : String.join("; ", done)));
        }
        if (report.note() != null) {
            console().tell(report.table() + ": " + report.note());
        }
        if (report.failure() != null) {
            fail(report.table() + ": " + report.failure().getMessage());
        }
    }

    private Result resultOf(Report report) {
        return Result.at(report.table(), report.version())
                .with("rowsRemoved", report.rowsRemoved())
                .with("filesAdded", report.filesAdded())
                .with("filesRemoved", report.filesRemoved())
                .with("dryRun", dryRun)
                .with(
                        "problem",
                        report.failure() == null ? null : report.failure().getMessage())
                .with("expiredBefore", report.expiredBefore())
                .with("filesDeleted", report.filesDeleted())
                .with("checkpointsDeleted", report.checkpointsDeleted())
                .with("bytesDeleted", report.bytesDeleted())
                .with("note", report.note());
    }
}
