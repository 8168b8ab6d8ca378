/**
 * The frames that pandas writes to HDF5, in its fixed and table formats, read a chunk at a time.
 *
 * <p>Start at {@code HdfSource}.
 */
@NullMarked
package io.ticklake.importer.internal.hdf5;

import org.jspecify.annotations.NullMarked;
