package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.importer.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "generate", description = "Append seeded synthetic ticks to a table, which is created if it is new.")
final class GenerateCommand extends TableCommand {
    @Mixin
    WorkloadOptions options = new WorkloadOptions();

    @Mixin
    NewTableOptions newTable = new NewTableOptions();

    @Override
    long run(Lake lake) {
        long start = System.nanoTime();
        Workload workload = options.workload();
        Table table = lake.findTable(ref.unpinnedName())
                .map(newTable::requireFits)
                .orElseGet(() -> lake.createTable(ref.name(), newTable.applyTo(workload.spec())));
        Schema schema = table.snapshot().spec().schema();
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
        return commit.rowsAdded();
    }
}
