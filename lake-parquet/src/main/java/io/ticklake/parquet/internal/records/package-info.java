/**
 * Small Parquet files of nested records, such as log checkpoints. parquet-java shreds them, with no Hadoop. They are read
 * by our own decoders, since its decoders allocate whatever a page claims.
 */
@NullMarked
package io.ticklake.parquet.internal.records;

import org.jspecify.annotations.NullMarked;
