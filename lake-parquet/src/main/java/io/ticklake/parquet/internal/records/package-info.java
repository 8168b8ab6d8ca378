/** Small Parquet files of nested records, such as log checkpoints. parquet-java shreds and assembles them, with no Hadoop. */
@NullMarked
package io.ticklake.parquet.internal.records;

import org.jspecify.annotations.NullMarked;
