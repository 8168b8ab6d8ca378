package io.ticklake.importer.internal.text;

import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a text file, and where its rows begin.
 *
 * @param tagCells how many cells at the start of each record only say what kind of record it is
 * @param line the last line above the rows, or null if there is none
 * @param properties what further header lines say of all rows
 */
record Header(
        List<String> names,
        int tagCells,
        @Nullable Line line,
        boolean quotesEverything,
        Map<String, String> properties) {
    Header {
        Source.requireFewColumns(names.size());
        names = Names.distinct(names);
    }

    Header(List<String> names, int tagCells, @Nullable Line line, boolean quotesEverything) {
        this(names, tagCells, line, quotesEverything, Map.of());
    }

    int width() {
        return tagCells + names.size();
    }
}
