/**
 * A table's log: which files make each version, and how the next version is won. It never opens a data file.
 *
 * <p>Start at {@code TableLog}, which {@code TableLogs} opens. To read, {@code LogReader} feeds a {@code Checkpoint} and the commits after it to
 * {@code StateBuilder}, which gives an immutable {@code LogState}; {@code LogHead} keeps the newest. To write,
 * {@code Committer} asks an {@code Operation} for a plan (a {@code Change}, checked by {@code ConflictRules}, or one of
 * {@code Operations}) and races for the next version with {@code CommitPut}. {@code Checkpointer} then
 * keeps the log quick to open. Vacuum is {@code Sweeper}.
 * {@code LogFolder} knows the keys in the store.
 */
@NullMarked
package io.ticklake.txlog.internal;

import org.jspecify.annotations.NullMarked;
