/**
 * Takes a file apart: gzip, zstd and bzip2 streams, and zip and tar archives, within each other. It knows nothing of
 * rows.
 *
 * <p>Start at {@code Unpacker}, which turns a {@code Blob} into {@code Member}s.
 */
@NullMarked
package io.ticklake.importer.internal.unpack;

import org.jspecify.annotations.NullMarked;
