/** The Arrow boundary. Values cross it in bulk through byte arrays, which needs no JVM flag. */
@NullMarked
package io.ticklake.engine.internal.arrow;

import org.jspecify.annotations.NullMarked;
