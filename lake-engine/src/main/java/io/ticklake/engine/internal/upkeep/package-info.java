/**
 * Watching a lake and keeping it in order. {@link io.ticklake.engine.internal.upkeep.StatusReader} tells how a table stands,
 * and {@link io.ticklake.engine.internal.upkeep.Maintainer} expires, compacts and vacuums it.
 */
@NullMarked
package io.ticklake.engine.internal.upkeep;

import org.jspecify.annotations.NullMarked;
