/** Scans by the JVM's other readers of Parquet and Delta. */
@NullMarked
package io.ticklake.bench.readers;

import org.jspecify.annotations.NullMarked;
