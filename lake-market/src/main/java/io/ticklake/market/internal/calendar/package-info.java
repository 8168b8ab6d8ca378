/**
 * Calendars as data. {@code CalendarFile} reads lines of {@code Days} and their {@code Change} into a {@code RuleCalendar}.
 * {@code OpenHours} turns any calendar into a filter.
 */
@NullMarked
package io.ticklake.market.internal.calendar;

import org.jspecify.annotations.NullMarked;
