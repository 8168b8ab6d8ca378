/** From rows in any order to sorted data files: check, sort or spill, cut into slices, encode on all cores, upload. */
@NullMarked
package io.ticklake.engine.internal.write;

import org.jspecify.annotations.NullMarked;
