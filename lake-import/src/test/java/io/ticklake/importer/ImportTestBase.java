package io.ticklake.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A lake in memory, a folder for inputs, and a table's replay as CSV lines to compare. */
abstract class ImportTestBase {
    @TempDir
    Path folder;

    final Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults().threads(3));
    private int tables;

    @AfterEach
    void closeLake() {
        lake.close();
    }

    Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    Path write(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Importer importer() {
        return Importer.into(lake, "ticks");
    }

    /** Imports into a table of its own. */
    Table load(Path file, Mapping mapping) {
        String name = "table" + ++tables;
        Importer.into(lake, name).mapping(mapping).load(file);
        return lake.table(name);
    }

    List<String> imported(String text, Mapping mapping) {
        return replay(load(write("in.csv", text), mapping));
    }

    List<String> imported(String text) {
        return imported(text, Mapping.automatic());
    }

    /** The rows without the header. */
    static List<String> replay(Table table) {
        StringWriter csv = new StringWriter();
        Export.of(table.scan().inTimeOrder()).escapeFormulas(false).to(csv, Export.Format.CSV);
        return csv.toString().lines().skip(1).toList();
    }

    long rows() {
        return lake.findTable("ticks").map(table -> table.scan().count()).orElse(0L);
    }

    /** Ticks that all tie, so that only arrival orders them; {@code id} counts up from {@code firstId}. */
    static String tiedTicks(int firstId, int count) {
        return IntStream.range(firstId, firstId + count)
                .mapToObj(id -> "2025-03-14T13:30:00Z,BAGO,9682," + id + "\n")
                .collect(Collectors.joining("", "ts,symbol,price,id\n", ""));
    }

    static long[] replayed(Table table, String column) {
        LongStream.Builder values = LongStream.builder();
        try (TickCursor ticks = table.scan().replay()) {
            TickCursor.LongField field = ticks.longField(column);
            while (ticks.next()) {
                values.add(field.get());
            }
        }
        return values.build().toArray();
    }
}
