package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.Workload;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "generate", description = "Append seeded synthetic ticks to a table, which is created if it is new.")
final class GenerateCommand extends WriteCommand {
    @Mixin
    WorkloadOptions options = new WorkloadOptions();

    @Mixin
    NewTableOptions newTable = new NewTableOptions();

    @Option(
            names = "--series",
            paramLabel = "COL",
            split = ",",
            description = "For a new table: what tells a symbol's series apart, such as a venue.")
    List<String> series = new ArrayList<>();

    @Override
    long run(Lake lake) {
        long start = System.nanoTime();
        Workload workload = options.workload();
        Table table = lake.findTable(ref.unpinnedName())
                .map(newTable::requireFits)
                .orElseGet(() -> lake.createTable(ref.name(), withSeries(newTable.applyTo(workload.spec()))));
        TableSpec spec = table.snapshot().spec();
        if (!withSeries(spec).equals(spec)) {
            throw new InvalidInputException("The table " + table.name() + " has the series columns "
                    + spec.seriesColumns() + ", and --series can change that only for a new table");
        }
        Schema schema = spec.schema();
        Commit commit;
        try (Transaction transaction = table.begin();
                ProgressBar bar = new ProgressBar(console(), System::nanoTime)) {
            for (int done = 1; done <= workload.sessions(); done++) {
                workload.appendTo(transaction, schema, done - 1, done);
                bar.show(done * workload.rowsPerSession(), (double) done / workload.sessions());
            }
            commit = transaction.commit();
        }
        console()
                .tell("Generated " + Words.count(commit.rowsAdded(), "tick") + " over "
                        + Words.count(workload.sessions(), "session") + " into " + ref.location() + ", version "
                        + commit.version() + ", in " + Words.timeSince(start));
        report(Result.of(ref.name(), commit));
        return commit.rowsAdded();
    }

    private TableSpec withSeries(TableSpec spec) {
        return series.isEmpty() ? spec : UsageException.checking(() -> spec.series(series.toArray(String[]::new)));
    }
}
