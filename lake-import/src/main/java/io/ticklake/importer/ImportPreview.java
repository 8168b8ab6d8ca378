package io.ticklake.importer;

import io.ticklake.TableSpec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a load would make of its first file.
 *
 * @param files how many files the inputs name
 * @param origins for each column that the file fills, where in the file it comes from
 * @param rows the first rows, as the objects of {@link io.ticklake.TickCursor.ObjectField}
 */
public record ImportPreview(
        int files,
        TableSpec spec,
        Map<String, String> origins,
        List<List<@Nullable Object>> rows,
        List<String> notes) {}
