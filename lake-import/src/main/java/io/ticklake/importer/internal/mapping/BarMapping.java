package io.ticklake.importer.internal.mapping;

import io.ticklake.importer.internal.value.BarCuts;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.Stamp;

/**
 * How a bar's start and end follow from the one time that its file gives.
 *
 * @param bySession whether that is a date alone, so that the bar runs with the table's sessions
 * @param assumed whether the length was not given for this very import, so that bars which overlap disprove it
 */
public record BarMapping(BarLength length, Stamp stamped, BarCuts cuts, boolean bySession, boolean assumed) {}
