package io.ticklake.it.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.Workload;
import io.ticklake.it.Rows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    @Test
    void aPieceIsRefusedByATableThatWasMadeAnewOrPutBack(@TempDir Path lakes) throws IOException {
        try (Lake first = TickLake.open(lakes.resolve("first"));
                Lake faithful = TickLake.open(lakes.resolve("faithful"));
                Lake putBack = TickLake.open(lakes.resolve("put back"));
                Lake anew = TickLake.open(lakes.resolve("anew"))) {
            Table trades = first.createTable("trades", TableSpec.trades());
            trades.append(tradeAt(1));
            copy(lakes.resolve("first"), lakes.resolve("put back"));
            trades.append(tradeAt(2));
            ScanPiece piece = trades.scan().select("price").splitByDates(1).get(0);
            trades.compact();
            copy(lakes.resolve("first"), lakes.resolve("faithful"));
            putBack.table("trades").append(tradeAt(3));
            Table other = anew.createTable("trades", TableSpec.trades());
            other.append(tradeAt(1));
            other.append(tradeAt(2));

            assertThat(Rows.replayed(piece.scan(faithful))).containsExactly(List.of(1.0), List.of(2.0));
            for (Lake changed : List.of(putBack, anew)) {
                assertThatThrownBy(() -> piece.scan(changed))
                        .isInstanceOf(NotFoundException.class)
                        .hasMessageContainingAll("Version 2 of", "trades", "split the scan again");
            }
        }
    }

    /** The piece is cut from the writer's own state, and runs on one that is read from a checkpoint. */
    @Test
    void aPieceKnowsItsVersionHoweverTheLogIsRead(@TempDir Path own) throws Exception {
        try (Lake writer = TickLake.open(own)) {
            Table trades = writer.createTable("trades", TableSpec.trades());
            for (int price = 1; price <= 12; price++) {
                trades.append(tradeAt(price));
                Scan version = trades.scan();
                assertThat(run(version.splitByDates(1))).containsExactly(Rows.replayed(version));
            }
        }
    }

    private static Consumer<RowAppender> tradeAt(double price) {
        return rows -> rows.tick(Instant.parse("2025-03-04T15:00:00Z"), "BAGO")
                .set("price", price)
                .set("size", 1);
    }

    /** The copies have times of their own, as after {@code cp -r}. */
    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        }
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
