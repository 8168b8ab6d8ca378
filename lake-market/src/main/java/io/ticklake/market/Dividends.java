package io.ticklake.market;

/** How adjusted prices take account of a dividend. */
public enum Dividends {
    /** Its factor is {@code 1 - dividend / the last price before it}, as with LEAN and Yahoo. */
    LAST_PRICE,

    /**
     * Its factor is {@code 1 / (1 + dividend / the ex-date's close)}, as with Quandl. That close is not known during the
     * day, so the result looks ahead.
     */
    EX_DATE_CLOSE,

    /** Prices are adjusted for splits alone. */
    IGNORED
}
