/** The stores that need no cloud SDK, and what all stores share. */
@NullMarked
package io.ticklake.store.internal;

import org.jspecify.annotations.NullMarked;
