package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.ticklake.Table;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.DbnFile.Mapped;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DbnTest extends ImportTestBase {
    private static final long SECOND = 1_000_000_000L;

    /** The start of 2025-03-14 in UTC. */
    private static final long MIDNIGHT = 1_741_910_400L * SECOND;

    private static final Mapped ESH5 = new Mapped("ESH5", 7, 20250313, 20250315);
    private static final String CSV = """
            ts_recv,ts_event,rtype,publisher_id,instrument_id,action,side,price,size,channel_id,order_id,flags,ts_in_delta,sequence,symbol
            1741910399999999999,1741910399999999994,160,1,7,R,B,9223372036854775807,3,2,0,130,-7,4294967294,OLD
            1741910400000000000,1741910399999999995,160,1,7,A,B,-100000001,3,2,9007199254740993,130,-7,4294967294,NEW
            """;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void givesWhatTheSameRecordsGiveAsCsvWithEachDatesSymbol(int version) {
        byte[] bytes = new DbnFile(
                        version,
                        false,
                        new Mapped("OLD", 7, 20250313, 20250314),
                        new Mapped("NEW", 7, 20250314, 20250315))
                .order(7, MIDNIGHT - 1, 'R', Long.MAX_VALUE, 0)
                .order(7, MIDNIGHT, 'A', -100_000_001, 9_007_199_254_740_993L)
                .bytes();
        Table csv = load(write("a.csv", CSV), Mapping.preset("databento"));
        for (Table table : List.of(
                load(write("plain", bytes), Mapping.automatic()),
                load(write("a.dbn.zst", Zstd.compress(bytes)), Mapping.preset("databento")))) {
            assertThat(replay(table)).isEqualTo(replay(csv));
            assertThat(table.snapshot().spec()).isEqualTo(csv.snapshot().spec());
        }
    }

    @Test
    void csvAndDbnGoIntoOneTableInEitherOrder() {
        Path csv = write("a.csv", CSV);
        Path dbn = write(
                "a.dbn",
                new DbnFile(3, false, ESH5)
                        .order(7, MIDNIGHT, 'A', 5 * SECOND, 1)
                        .bytes());
        Importer.into(lake, "first").mapping(Mapping.preset("databento")).load(csv);
        Importer.into(lake, "first").load(dbn);
        Importer.into(lake, "second").load(dbn);
        Importer.into(lake, "second").load(csv);
        assertThat(replay(lake.table("first")))
                .anyMatch(row -> row.contains(",A,B,5.0,"))
                .anyMatch(row -> row.contains(",A,B,-0.100000001,"))
                .containsExactlyInAnyOrderElementsOf(replay(lake.table("second")));
    }

    @Test
    void aLongFileKeepsItsOrderAndTheBitsOfItsOrderIds() {
        long[] ids = LongStream.range(-5000, 5000).toArray();
        DbnFile file = new DbnFile(3, false, ESH5);
        Arrays.stream(ids).forEach(id -> file.order(7, MIDNIGHT, 'A', SECOND, id));
        assertThat(replayed(load(write("a.dbn", file.bytes()), Mapping.automatic()), "order_id"))
                .isEqualTo(ids);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aLiveCaptureTakesItsSymbolsFromItsRecordsAndReportsErrors(int version) {
        DbnFile file = new DbnFile(version, true).message(0x17, "Subscribed").mapping(7, "ESH5");
        for (int id = 0; id < 5000; id++) {
            file.order(7, MIDNIGHT, 'A', SECOND, id);
        }
        file.message(0x15, "Slow reader").mapping(7, "ESM5").order(7, MIDNIGHT + 1, 'C', SECOND, 1);
        ImportResult result = importer().load(write("live.dbn", file.bytes()));
        assertThat(result.notes()).anyMatch(note -> note.contains("Slow reader"));
        List<String> rows = replay(lake.table("ticks"));
        assertThat(rows).hasSize(5001);
        assertThat(rows.get(0)).contains(",ESH5,");
        assertThat(rows.get(5000)).contains(",ESM5,").endsWith(",2025-03-14T00:00:00.000000006Z");
    }

    @Test
    void mixedRecordsMustBeChosenAndSparseBarsKeepTheirLength() {
        Path file = write(
                "a.dbn",
                new DbnFile(3, false, ESH5)
                        .order(7, MIDNIGHT, 'A', SECOND, 1)
                        .bar(0x20, 7, MIDNIGHT)
                        .bar(0x20, 7, MIDNIGHT + 60 * SECOND)
                        .bar(0x21, 7, MIDNIGHT)
                        .bytes());
        assertThatThrownBy(() -> importer().load(file))
                .hasMessageContainingAll("a.dbn: record 2", "--records mbo", "--records ohlcv-1s");
        assertThat(replay(load(file, Mapping.automatic().set("records", "mbo"))))
                .hasSize(1);
        importer().mapping(Mapping.automatic().set("records", "ohlcv-1s")).load(file);
        assertThat(replay(lake.table("ticks")))
                .hasSize(2)
                .startsWith(
                        "2025-03-14T00:00:00.000000000Z,ESH5,2025-03-14T00:00:01.000000000Z,32,1,7,2.0,4.0,1.0,3.0,9.0");
        assertThatThrownBy(() -> importer()
                        .mapping(Mapping.automatic().set("records", "ohlcv-1m"))
                        .load(file))
                .hasMessageContaining("its bars last 1m");
    }

    @Test
    void aRecordThatTheMappingsMissIsNotGivenAnotherSymbol() {
        byte[] bytes = new DbnFile(3, false, ESH5)
                .order(7, MIDNIGHT, 'A', SECOND, 1)
                .order(8, MIDNIGHT, 'A', SECOND, 2)
                .bytes();
        assertThatThrownBy(() -> importer().load(write("a.dbn", bytes))).hasMessageContainingAll("record 2", "symbol");
        Table byId = load(write("a.dbn", bytes), Mapping.automatic().set("symbol-column", "instrument_id"));
        assertThat(replay(byId).get(1)).contains("Z,8,");
    }

    @Test
    void aCutOrDamagedFileIsRefusedByName() {
        DbnFile file = new DbnFile(2, false, ESH5);
        int metadataBytes = file.bytes().length;
        byte[] whole = file.order(7, MIDNIGHT, 'A', SECOND, 1)
                .order(7, MIDNIGHT, 'A', SECOND, 2)
                .bytes();
        for (int length = 3; length < whole.length; length += 5) {
            if (length < metadataBytes || (length - metadataBytes) % 56 != 0) {
                assertCorrupt(Arrays.copyOf(whole, length));
            }
        }
        byte[] packed = Zstd.compress(whole);
        assertCorrupt(Arrays.copyOf(packed, packed.length - 1));
        int last = whole.length - 56;
        assertCorrupt(changed(whole, 5, 0));
        assertCorrupt(changed(whole, last, 0));
        assertCorrupt(changed(whole, last, 12));
        assertCorrupt(changed(whole, last + 1, 0x99));
        assertCorrupt(changed(whole, last + 1, 0x17));
        assertCorrupt(changed(whole, last + 15, 0x80));
        assertThatThrownBy(() -> importer().load(write("a.dbn", changed(whole, 3, 4))))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("a.dbn", "version 4");
        assertThat(rows()).isZero();
    }

    private void assertCorrupt(byte[] bytes) {
        assertThatThrownBy(() -> importer().load(write("bad.dbn", bytes)))
                .as("%d bytes", bytes.length)
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("bad.dbn");
    }

    private static byte[] changed(byte[] bytes, int at, int value) {
        byte[] copy = bytes.clone();
        copy[at] = (byte) value;
        return copy;
    }
}
