/**
 * Copies of tables and lakes. {@code LakeCopy} goes through a lake's tables, and {@code TableCopy} checks the two places and
 * starts the log's {@code LogCopy}, which decides what is new. {@code FileCopier} moves the rows.
 */
@NullMarked
package io.ticklake.engine.internal.copy;

import org.jspecify.annotations.NullMarked;
