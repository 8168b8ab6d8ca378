/**
 * A disk cache of byte ranges that several processes can share.
 *
 * <p>Start at {@code CachedStore}.
 */
@NullMarked
package io.ticklake.store.internal.cache;

import org.jspecify.annotations.NullMarked;
