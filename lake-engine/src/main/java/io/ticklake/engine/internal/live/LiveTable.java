package io.ticklake.engine.internal.live;

import io.ticklake.Lake;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.txlog.internal.BatchIdentity;
import io.ticklake.txlog.internal.TableLog;
import java.util.function.Function;

/**
 * What a live writer needs of its table.
 *
 * @param location the table's path or URI
 * @param begin begins a transaction that has this identity
 */
public record LiveTable(
        Lake lake,
        String name,
        String location,
        TableLog log,
        Resources resources,
        Function<BatchIdentity, Transaction> begin) {}
