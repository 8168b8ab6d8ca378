package io.ticklake.engine.internal.foreign;

import io.ticklake.Schema;
import io.ticklake.internal.TableFacts;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What another writer's log or footers say of its columns.
 *
 * @param unreadable for each column that the schema leaves out, why
 * @param zoneless the timestamp columns that have no zone, in some files or in all
 * @param partlyZoned those of them that have a zone in other files
 * @param facts what the files record if they are TickLake's exports, and all agree; or what the log records
 * @param looksAhead whether any file says so
 * @param inferred whether the schema comes from the files, so that nothing binds them to it
 */
record ForeignColumns(
        Schema schema,
        Map<String, String> unreadable,
        Set<String> zoneless,
        Set<String> partlyZoned,
        @Nullable TableFacts facts,
        boolean looksAhead,
        boolean inferred) {
    static ForeignColumns of(LogState version) {
        DeltaSchema table = version.deltaSchema();
        TableFacts facts = version.facts().orElse(null);
        Map<String, String> unreadable = table.unsupported().stream()
                .collect(Collectors.toMap(column -> column, column -> "is nested or of an unknown type"));
        return new ForeignColumns(
                table.flat(),
                unreadable,
                table.zoneless(),
                Set.of(),
                facts,
                facts != null && facts.meanings().looksAhead(),
                false);
    }
}
