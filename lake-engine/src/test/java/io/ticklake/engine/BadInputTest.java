package io.ticklake.engine;

import static io.ticklake.engine.model.Ticks.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.table.EngineLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.TimeStampMilliVector;
import org.apache.arrow.vector.UInt2Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad input gives a typed error that names the cause, commits nothing, and leaves no file or Arrow memory behind. */
class BadInputTest {
    private static final Instant NOON = Instant.parse("2025-03-14T12:00:00Z");

    @TempDir
    Path folder;

    private final BufferAllocator allocator = new RootAllocator();
    private Lake lake;
    private Table table;

    @BeforeEach
    void open() {
        lake = TickLake.open(folder);
        table = lake.createTable("trades", TableSpec.trades());
    }

    @AfterEach
    void nothingLeaked() {
        assertThat(((EngineLake) lake).resources().memory().usedBytes()).isZero();
        lake.close();
        assertThat(allocator.getAllocatedMemory()).isZero();
        allocator.close();
    }

    @Test
    void otherArrowTypesAreTakenWhereEveryValueFits() {
        try (VectorSchemaRoot root = trade()) {
            table.append(root);
        }
        assertThat(Ticks.scan(table.scan())).containsExactly(row(NOON, "BAGO", 101.25, 40_000L, null, null));
    }

    @Test
    void aWrongSchemaIsRefused() throws IOException {
        refused(root -> root.removeVector(2), "Column 'price' is missing");
        refused(
                root -> root.addVector(0, text("prize", "1")),
                "Unknown column 'prize'; the columns are ts, symbol, price");
        refused(
                root -> root.removeVector(2).addVector(0, text("price", "1")),
                "Column 'price' is double in the table, and cannot take Arrow's Utf8");
        refused(root -> root.addVector(0, text("date", "2025-03-14")), "Column 'date' is derived");
        refused(root -> root.addVector(0, text("SYMBOL", "B")), "is given twice");
    }

    @Test
    void aBadArrowValueIsRefusedWithItsRowAndColumn() throws IOException {
        refused(
                root -> {
                    root.getVector("ts").setNull(0);
                    return root;
                },
                "Row 1, column 'ts': it is null");
        refused(
                root -> {
                    ((TimeStampMilliVector) root.getVector("ts"))
                            .set(0, Instant.parse("2300-01-01T00:00:00Z").toEpochMilli());
                    return root;
                },
                "2300-01-01T00:00:00Z is outside the years 1677 to 2262");
        refused(
                root -> {
                    BigIntVector side = new BigIntVector("side", allocator);
                    side.setSafe(0, 300);
                    side.setValueCount(1);
                    return root.addVector(0, side);
                },
                "Row 1, column 'side': 300 does not fit int8");
        refused(
                root -> {
                    Float8Vector side = new Float8Vector("side", allocator);
                    side.setSafe(0, 0.5);
                    side.setValueCount(1);
                    return root.addVector(0, side);
                },
                "0.5 does not fit int8");
        refused(
                root -> {
                    VarCharVector venue = text("venue", "");
                    venue.setSafe(0, new byte[] {(byte) 0xe9, 'x'});
                    return root.addVector(0, venue);
                },
                "Row 1, column 'venue': the string is not valid UTF-8");
    }

    @Test
    void aBadRowIsRefusedWithItsRowAndColumn() throws IOException {
        refusedRow(rows -> rows.tick(null, "A"), "Row 5001, column 'ts': it is null");
        refusedRow(
                rows -> rows.tick(NOON, "A").set("price", 1), "Row 5001, column 'size': it is null or was not given");
        refusedRow(rows -> rows.tick(NOON, "").set("price", 1).set("size", 1), "a symbol cannot be empty");
        refusedRow(
                rows -> rows.tick(NOON.plusNanos(1), "A"), "2025-03-14T12:00:00.000000001Z does not fit timestamp_us");
        refusedRow(rows -> rows.tick(NOON, "A").set("size", 1L << 31), "2147483648 does not fit int32");
        refusedRow(rows -> rows.tick(NOON, "A").set("price", (1L << 53) + 1), "9007199254740993 does not fit double");
        refusedRow(rows -> rows.tick(NOON, "A").set("price", "1.5"), "'1.5' does not fit double");
        refusedRow(rows -> rows.tick(NOON, "A").set("prize", 1), "Unknown column 'prize'");
        refusedRow(rows -> rows.tick(NOON, "A\uD83D"), "is not valid Unicode");
        refusedRow(
                rows -> rows.tick(NOON, "A").set("price", 1).set("size", 1).set("venue", "x".repeat(1 << 21)),
                "the limit is 1 MiB");
    }

    @Test
    void swallowingAnErrorCannotCommitPartOfATransaction() throws IOException {
        try (Transaction transaction = table.begin()) {
            transaction.appender().tick(NOON, "A").set("price", 1).set("size", 1);
            RowAppender second =
                    transaction.appender().tick(NOON, "B").set("price", 1).set("size", 1);
            assertThatThrownBy(() -> second.set("side", 999)).isInstanceOf(InvalidInputException.class);
            assertThatThrownBy(transaction::commit)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("999 does not fit int8");
        }
        assertNothingStored();
    }

    @Test
    void anUnknownColumnIsRefusedBeforeAnythingIsRead() {
        Scan scan = table.scan();
        assertThatThrownBy(() -> scan.select("prize"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("Unknown column 'prize'; the columns are ts, symbol, price, size, side, venue, date");
        assertThatThrownBy(() -> scan.where("prize > 1"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("Unknown column 'prize'");
        assertThatThrownBy(() -> scan.where("price > 'high'"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("Column 'price' is double");
        try (TickCursor ticks = scan.select("price").replay()) {
            assertThatThrownBy(() -> ticks.doubleField("size"))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("'size'");
            assertThatThrownBy(() -> ticks.longField("price"))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("is double");
        }
    }

    @Test
    void aMissingTableOrVersionIsNamed() {
        assertThatThrownBy(() -> lake.table("quotes"))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining(folder.resolve("quotes").toString());
        assertThatThrownBy(() -> table.at(7))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("7");
        assertThatThrownBy(() -> lake.table("../trades")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> lake.createTable("trades", TableSpec.trades()))
                .isInstanceOf(AlreadyExistsException.class);
        assertThat(lake.tableNames()).containsExactly("trades");
    }

    @Test
    void aDamagedPageStopsEveryReadForGood() throws IOException {
        Path file = Path.of(fiveDays().get(3).location());
        byte[] bytes = Files.readAllBytes(file);
        bytes[5000] ^= 1;
        Files.write(file, bytes);

        try (TickCursor ticks = table.scan().replay()) {
            assertThatThrownBy(() -> LongStream.generate(() -> 1)
                            .takeWhile(one -> ticks.next())
                            .sum())
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContainingAll(file.toString(), "Column 'ts'", "checksum");
            assertThatThrownBy(ticks::next).isInstanceOf(IllegalStateException.class);
        }
        for (Scan scan :
                List.of(table.scan(), table.scan().inTimeOrder(), table.scan().dictionaryEncoded())) {
            try (ArrowReader reader = scan.toArrow(allocator)) {
                assertThatThrownBy(() -> {
                            while (reader.loadNextBatch()) {
                                assertThat(reader.getVectorSchemaRoot().getRowCount())
                                        .isPositive();
                            }
                        })
                        .isInstanceOf(CorruptDataException.class);
                assertThatThrownBy(reader::loadNextBatch).isInstanceOf(IllegalStateException.class);
            }
        }
    }

    @Test
    void aMissingOrTruncatedFileIsNamed() throws IOException {
        Path file = Path.of(fiveDays().get(0).location());
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 1000));
        assertThatThrownBy(() -> Ticks.scan(table.scan()))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining(file.toString());
        Files.delete(file);
        assertThatThrownBy(() -> Ticks.replay(table.scan()))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining(file.toString());
    }

    @Test
    void closingEarlyOrRunningOutOfArrowMemoryFreesEverything() throws IOException {
        fiveDays();
        try (ArrowReader reader = table.scan().toArrow(allocator);
                TickCursor ticks = table.scan().replay()) {
            assertThat(reader.loadNextBatch() && ticks.next()).isTrue();
        }
        try (BufferAllocator tiny = allocator.newChildAllocator("tiny", 0, 20_000);
                ArrowReader reader = table.scan().inTimeOrder().toArrow(tiny)) {
            assertThatThrownBy(reader::loadNextBatch)
                    .isInstanceOf(MemoryBudgetException.class)
                    .hasMessageContaining("20000 bytes");
        }
    }

    @Test
    void aTemporaryFolderThatFailsCommitsNothing() throws IOException {
        Path notAFolder = Files.createFile(folder.resolve("occupied"));
        try (Lake small = TickLake.open(
                folder, LakeOptions.defaults().memoryBytes(4 << 20).tempDir(notAFolder))) {
            assertThatThrownBy(() -> small.table("trades").append(rows -> fill(rows, NOON, 100_000)))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll("occupied", "--temp-dir");
        }
        assertNothingStored();
    }

    private List<Snapshot.DataFile> fiveDays() {
        for (int day = 0; day < 5; day++) {
            Instant start = NOON.plus(Duration.ofDays(day));
            table.append(rows -> fill(rows, start, 40_000));
        }
        return table.snapshot().files();
    }

    private static void fill(RowAppender rows, Instant start, int count) {
        new Random(1)
                .longs(count, 0, 1_000_000_000)
                .forEach(micros -> rows.tick(start.getEpochSecond() * 1_000_000_000 + micros * 1000, "A")
                        .set("price", 1.5)
                        .set("size", 1));
    }

    private void refusedRow(Consumer<RowAppender> bad, String message) throws IOException {
        assertThatThrownBy(() -> table.append(rows -> {
                    fill(rows, NOON, 5000);
                    bad.accept(rows);
                }))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
        assertNothingStored();
    }

    private void refused(UnaryOperator<VectorSchemaRoot> spoil, String message) throws IOException {
        try (VectorSchemaRoot good = trade();
                VectorSchemaRoot bad = spoil.apply(good)) {
            assertThatThrownBy(() -> table.append(bad))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(message);
        }
        assertNothingStored();
    }

    private void assertNothingStored() throws IOException {
        assertThat(table.snapshot().version()).isZero();
        try (Stream<Path> files = Files.walk(folder.resolve("trades"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> file.getFileName().toString()))
                    .containsExactly("00000000000000000000.json");
        }
    }

    /** One valid trade, none of whose columns has the table's own type. */
    private VectorSchemaRoot trade() {
        TimeStampMilliVector time = new TimeStampMilliVector("ts", allocator);
        time.setSafe(0, NOON.toEpochMilli());
        LargeVarCharVector symbol = new LargeVarCharVector("Symbol", allocator);
        symbol.setSafe(0, "BAGO".getBytes(UTF_8));
        DecimalVector price = new DecimalVector("price", allocator, 10, 3);
        price.setSafe(0, new BigDecimal("101.250"));
        UInt2Vector size = new UInt2Vector("size", allocator);
        size.setSafe(0, 40_000);
        VectorSchemaRoot root = VectorSchemaRoot.of(time, symbol, price, size);
        root.setRowCount(1);
        return root;
    }

    private VarCharVector text(String name, String value) {
        VarCharVector vector = new VarCharVector(name, allocator);
        vector.setSafe(0, value.getBytes(UTF_8));
        vector.setValueCount(1);
        return vector;
    }
}
