/** Lakes, tables, snapshots and transactions: where the log meets the readers and writers of files. */
@NullMarked
package io.ticklake.engine.internal.table;

import org.jspecify.annotations.NullMarked;
