/**
 * The TickLake API: lakes, tables, snapshots, scans and the values that describe them. A {@link io.ticklake.Lake} comes
 * from {@code io.ticklake.engine.TickLake.open}.
 *
 * <p>These rules hold here and in the packages {@code engine}, {@code error}, {@code importer} and {@code store}:
 *
 * <ul>
 *   <li>Nothing takes or gives null unless it is marked {@code @Nullable}.
 *   <li>Ranges include their start and exclude their end. A time that is a number counts epoch nanoseconds.
 *   <li>Any call that reaches a store can throw {@link io.ticklake.error.StorageException} or {@link
 *     io.ticklake.error.CorruptDataException}, and any that commits also {@link io.ticklake.error.ConflictException} or
 *     {@link io.ticklake.error.UnknownOutcomeException}. Using something that is closed, or has failed, is an {@link
 *     java.lang.IllegalStateException}.
 *   <li>Whoever is given something {@link java.lang.AutoCloseable} closes it. Arguments stay the caller's, unless a
 *     method says otherwise.
 *   <li>Programs may implement {@code ObjectStore}, {@code Upload} and {@code Replay.Listener}, which will only gain
 *     default methods. All other interfaces are for TickLake to implement, and may gain any method.
 *   <li>Enums may gain constants. Records may gain components, so use their accessors and factories, and not their
 *     constructors or patterns. Only {@code ObjectInfo} and {@code ReadHints}, which a store returns, keep their
 *     constructors.
 *   <li>Packages with {@code internal} in their names are no part of the API.
 * </ul>
 */
@NullMarked
package io.ticklake;

import org.jspecify.annotations.NullMarked;
