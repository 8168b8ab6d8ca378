package io.ticklake.engine.internal.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.scan.ScanJob;
import io.ticklake.engine.internal.scan.ScanReader;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.filter.KeySet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Collects the symbols that occur, reading only the symbol column and what the filter needs. */
public final class DistinctSymbols implements ScanReader.Sink {
    private final BytesPool seen = new BytesPool();

    private DistinctSymbols() {}

    /** The symbols of a selection's rows, by UTF-8 bytes. */
    public static List<String> in(Selection selection) {
        FileSet source = selection.source();
        Projection projection = new Projection(source.table(), List.of(selection.symbolColumn()));
        
        Set<Key> symbols = new TreeSet<>();
        try (ReadAhead<ScanJob, ScanReader<DistinctSymbols>> jobs =
                ScanReader.start(source, selection.predicate(), projection, source.resources().memory().grant("The query"), DistinctSymbols::new)) {
            for (ScanReader<DistinctSymbols> done = jobs.next(); done != null; done = jobs.next()) {
                BytesPool seen = done.sink().seen;
                IntStream.range(0, seen.size()).forEach(id -> symbols.add(Key.of(seen.copyOf(id))));
                seen.clear();
            }
        }
        return symbols.stream().map(key -> new String(key.asBytes(), UTF_8)).toList();
    }

    /** The set of exactly these symbols. */
    public static KeySet keysOf(List<String> symbols) {
        return KeySet.union(symbols.stream()
                .map(symbol -> Key.of(symbol.getBytes(UTF_8)))
                .map(key -> KeySet.closed(key, key))
                .toList());
    }

    /** A batch's pool holds only the values that its rows use. */
    @Override
    public long accept(Batch batch, int rows) {
        BytesPool pool = batch.bytes(0).pool();
        for (int id = 0; id < pool.size(); id++) {
            seen.intern(pool.bytes(), pool.start(id), pool.length(id));
        }
        return 0;
    }

    @Override
    public void close() {}
}
