package io.ticklake.importer.internal.load;

import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a load chose about the table.
 *
 * @param template the partitioning and the file options of a new table
 * @param session that of a new table; null to take it from the mapping or the file
 * @param key the key that a new table gets, and that an existing one must have
 * @param remember whether this load's mapping takes the place of one that the table remembers
 */
public record TableOptions(
        TableSpec template,
        @Nullable Session session,
        @Nullable TickKey key,
        boolean addColumns,
        boolean remember) {}
