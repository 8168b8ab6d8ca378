package io.ticklake.engine.internal.plan;

import io.ticklake.internal.filter.KeySet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What the scans of one query have seen, however often each was opened. Not thread-safe. */
public final class ScanStatistics {
    private final Map<Object, SymbolsSeen> byScan = new LinkedHashMap<>();
    private boolean cutShort;

    /** The symbols of a scan so far. The first call for it says which are expected, and who hears of those that are missing. */
    public SymbolsSeen symbolsOf(Object scan, KeySet expected, Consumer<List<String>> listener) {
        return byScan.computeIfAbsent(scan, first -> new SymbolsSeen(expected, listener));
    }

    /** A limit has stopped some read, so a symbol that it has not seen may yet exist. */
    public void noteCutShort() {
        cutShort = true;
    }

    /** Tells the listeners, when the query has run to its end. */
    public void report() {
        if (!cutShort) {
            byScan.values().forEach(SymbolsSeen::reportMissing);
        }
    }
}
