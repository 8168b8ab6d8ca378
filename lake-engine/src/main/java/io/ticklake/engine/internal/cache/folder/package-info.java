/**
 * The replay cache's files, which several processes share: their names, their size limit, and how they appear whole. It
 * knows nothing of what they hold.
 *
 * <p>Start at {@code CacheFolder}.
 */
@NullMarked
package io.ticklake.engine.internal.cache.folder;

import org.jspecify.annotations.NullMarked;
