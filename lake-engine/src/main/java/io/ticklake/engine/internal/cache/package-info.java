/**
 * The replay cache: what an ordered table scan has produced, kept on local disk in order and cheap to read.
 *
 * <p>Start at {@code CachedRows}. It cuts a scan into {@code Stretch}es of time, and {@code EntryKeys} names an entry for each.
 * {@code EntryRows} reads one that is there, and {@code FillingRows} writes those that are not.
 */
@NullMarked
package io.ticklake.engine.internal.cache;

import org.jspecify.annotations.NullMarked;
