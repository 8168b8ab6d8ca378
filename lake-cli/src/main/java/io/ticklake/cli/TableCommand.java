package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.Table;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a table. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class TableCommand extends LakeCommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table's path, or its s3:// or gs:// URI.")
    TableRef ref;

    @Override
    final String lakeLocation() {
        return ref.lake();
    }

    /** The table as a whole, which the argument must not pin to a version. */
    final Table table(Lake lake) {
        return lake.table(ref.unpinnedName());
    }
}
