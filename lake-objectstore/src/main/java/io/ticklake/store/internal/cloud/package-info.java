/**
 * Chooses the SDK for a bucket's location.
 */
@NullMarked
package io.ticklake.store.internal.cloud;

import org.jspecify.annotations.NullMarked;
