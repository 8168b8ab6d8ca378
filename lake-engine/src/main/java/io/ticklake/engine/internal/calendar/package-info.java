/**
 * Calendars as the operators use them. A {@code Timetable} says whether a stored time is open. A table's sessions and the hours
 * of bars are calendars too, so there is no other way to ask.
 */
@NullMarked
package io.ticklake.engine.internal.calendar;

import org.jspecify.annotations.NullMarked;
