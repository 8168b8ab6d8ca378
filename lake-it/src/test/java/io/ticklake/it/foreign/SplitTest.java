package io.ticklake.it.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.Workload;
import io.ticklake.it.Rows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pieces of a scan, sent elsewhere and run later, together give its rows. */
class SplitTest {
    private static final Workload MONTH = Workload.month().sessions(6);

    @TempDir
    static Path folder;

    private static Lake lake;
    private static Table table;
    private static Scan scan;

    @BeforeAll
    static void write() {
        lake = TickLake.open(folder);
        table = lake.createTable("trades", MONTH.spec());
        MONTH.appendTo(table);
        scan = table.scan().where("size = 1 OR size > 250").select("price", "date", "symbol", "ts");
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Test
    void datesOneAfterAnotherAreTheReplayOfTheirVersion() throws Exception {
        List<ScanPiece> pieces = scan.splitByDates(3);
        table.append(rows -> rows.tick(Instant.parse("2025-03-04T15:00:00Z"), "LATE")
                .set("price", 1)
                .set("size", 1));
        List<List<List<Object>>> results = run(pieces);

        assertThat(results)
                .hasSize(3)
                .allSatisfy(
                        rows -> assertThat(rows.stream().map(row -> row.get(1)).distinct())
                                .hasSize(2));
        assertThat(results.stream().flatMap(List::stream).toList()).isEqualTo(Rows.replayed(scan));
    }

    @Test
    void eachSymbolIsWholeInOnePiece() throws Exception {
        List<List<Object>> whole = Rows.replayed(scan);
        List<List<List<Object>>> results = run(scan.splitBySymbols(7));

        Rows.assertSame("all pieces", results.stream().flatMap(List::stream).toList(), whole);
        assertThat(results).hasSize(7).allSatisfy(rows -> {
            Set<Object> symbols = rows.stream().map(row -> row.get(2)).collect(Collectors.toSet());
            assertThat(rows)
                    .hasSizeBetween(whole.size() / 8, whole.size() / 6)
                    .isEqualTo(whole.stream()
                            .filter(row -> symbols.contains(row.get(2)))
                            .toList());
        });
    }

    @Test
    void thereAreNoMorePiecesThanDatesOrSymbols() {
        assertThat(scan.symbols("BAGO", "CELE").splitBySymbols(50)).hasSize(2);
        assertThat(scan.where("date >= '2025-03-07'").splitByDates(50)).hasSize(2);
        assertThat(scan.where("price < 0").splitByDates(4))
                .singleElement()
                .satisfies(piece -> assertThat(piece.scan(lake).count()).isZero());
        assertThatThrownBy(() -> scan.splitByDates(0)).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> scan.limit(5).splitBySymbols(2)).hasMessageContaining("limit");
    }

    private static List<List<List<Object>>> run(List<ScanPiece> pieces) throws IOException, ClassNotFoundException {
        List<List<List<Object>>> results = new ArrayList<>();
        for (ScanPiece piece : pieces) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(piece);
            }
            ScanPiece received =
                    (ScanPiece) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            try (Lake elsewhere = TickLake.open(received.lake())) {
                results.add(Rows.replayed(received.scan(elsewhere)));
            }
        }
        return results;
    }
}
