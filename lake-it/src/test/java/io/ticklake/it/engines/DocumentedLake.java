package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.it.Docs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The lake of the examples in docs/other-engines.md: nanosecond trades, of which the tag pins the first three. */
final class DocumentedLake {
    static final long OPEN_NANOS = 1_741_959_000_123_456_789L;

    private DocumentedLake() {}

    /** Also writes what {@code ticklake files} would into {@code files.csv} beside the table. */
    static void create(Path folder) throws IOException {
        try (Lake lake = TickLake.open(folder)) {
            Table trades = lake.createTable(
                    "trades",
                    TableSpec.of(Schema.of(
                            Column.required("ts", ColumnType.TIMESTAMP_NS),
                                    Column.required("symbol", ColumnType.STRING),
                            Column.required("price", ColumnType.DOUBLE), Column.required("size", ColumnType.INT32))));
            trades.append(rows -> {
                rows.tick(OPEN_NANOS, "BAGO").set("price", 100).set("size", 300);
                rows.tick(OPEN_NANOS + 1, "BAGO").set("price", 104).set("size", 100);
                rows.tick(OPEN_NANOS + 2, "CELE").set("price", 17).set("size", 50);
            });
            trades.snapshot().tag("study-7");
            trades.append(
                    rows -> rows.tick(OPEN_NANOS - 1, "BAGO").set("price", 999).set("size", 1));
            Files.write(
                    folder.resolve("files.csv"),
                    Stream.concat(
                                    Stream.of("path,rows,bytes"),
                                    trades.at("study-7").files().stream()
                                            .map(file -> file.location() + "," + file.rows() + "," + file.bytes()))
                            .toList());
        }
    }

    /** The page's one block of a language that holds these words, pointed at the lake in this folder. */
    static String example(String language, String words, Path folder) throws IOException {
        List<String> blocks = Docs.blocks("docs/other-engines.md", language).stream()
                .filter(block -> block.contains(words))
                .toList();
        assertThat(blocks).hasSize(1);
        return blocks.get(0).replace("/data/lake", folder.toString());
    }

    /** A block's statements, each on one line and without comments. */
    static List<String> statements(String sql) {
        return Stream.of(sql.replaceAll("--.*", "").strip().split(";"))
                .map(statement -> statement.strip().replaceAll("\\s+", " "))
                .toList();
    }
}
