package io.ticklake.importer.internal.value;

/** Which comes first in a date such as 03/06/2022. */
public enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST
}
