package io.ticklake.engine.internal.bulk;

import io.ticklake.Table;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.InvalidInputException;
import io.ticklake.txlog.internal.TableLog;

/** A table as a module sees it that describes the same files in another format. Thread-safe. */
public interface TableAccess {
    static TableAccess of(Table table) {
        if (table instanceof TableAccess access) {
            return access;
        }
        throw new InvalidInputException("Only what TickLake.open gives can be used here, not a "
                + table.getClass().getName());
    }

    TableLog log();

    FileFolder folder();

    /** The lake's threads and memory. */
    Resources resources();
}
