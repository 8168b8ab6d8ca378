package io.ticklake.txlog.internal;

import org.jspecify.annotations.Nullable;

/** A logical file: a data file's path below the table's folder, and the id of its deletion vector if it has one. */
record FileId(String path, @Nullable String vectorId) {}
