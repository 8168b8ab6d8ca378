/**
 * Lakes, tables, snapshots and transactions: where the log meets the readers and writers of files.
 *
 * <p>Start at {@code EngineLake}, then {@code EngineTable} and {@code EngineTransaction}. {@code PendingFiles} deletes new
 * files unless {@code ChangeCommitter} commits them. {@code Deletion} and {@code Compactor} are the two rewrites.
 */
@NullMarked
package io.ticklake.engine.internal.table;

import org.jspecify.annotations.NullMarked;
