/**
 * What imports and exports need of the engine beyond its public API.
 *
 * <p>Start at {@code BulkAccess}.
 */
@NullMarked
package io.ticklake.engine.internal.bulk;

import org.jspecify.annotations.NullMarked;
