/**
 * The stores that need no cloud SDK, and what all stores share.
 *
 * <p>Start at {@code LocalStore}, whose atomic writes are {@code StagedFile}.
 * {@code ForwardingStore} is the base of every wrapper.
 */
@NullMarked
package io.ticklake.store.internal;

import org.jspecify.annotations.NullMarked;
