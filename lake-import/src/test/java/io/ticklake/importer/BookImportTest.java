package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.BookEvents;
import io.ticklake.BookEvents.Role;
import io.ticklake.Table;
import io.ticklake.error.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BookImportTest extends ImportTestBase {
    private static final Mapping DATABENTO = Mapping.preset("databento");
    private static final Mapping TARDIS = Mapping.preset("tardis");
    private static final String ORDERS = """
            ts_recv,ts_event,rtype,publisher_id,instrument_id,action,side,price,size,channel_id,order_id,flags,symbol
            1752735909000000001,1752735909000000000,160,2,7,A,B,5.51,100,0,9007199254740993,130,ARL
            1752735909000000002,1752735908000000000,160,2,7,T,A,5.51,100,0,0,130,ARL
            """;

    @Test
    void aPresetsBookFollowsRenamesAndKeepsOrderIdsExact() {
        Table table = load(
                write("a.csv", ORDERS), DATABENTO.set("rename.side", "action").set("rename.action", "what happened"));
        assertThat(bookOf(table).expressions())
                .containsEntry(Role.BID, "action = 'B'")
                .containsEntry(Role.ADD, "\"what happened\" = 'A'");
        assertThat(replayed(table, "order_id")).containsExactly(9_007_199_254_740_993L, 0);
        Path huge = write("b.csv", ORDERS.replace("9007199254740993", "9223372036854775809"));
        assertThatThrownBy(() -> load(huge, DATABENTO)).hasMessageContainingAll("line 2", "does not fit int64");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            where     ~ action = 'T' ~ --where leaves out events
            time      ~ ts_event     ~ --time gives another time
            columns   ~ price,size   ~ order_id
            with.side ~ nullif(side,'N')  ~ --with replaces 'side'
            """)
    void optionsThatWouldMakeAPresetsBookWrongLeaveItOut(String key, String value, String note) {
        ImportResult result = importer().mapping(DATABENTO.set(key, value)).load(write("a.csv", ORDERS));
        assertThat(lake.table("ticks").snapshot().spec().bookEvents()).isNull();
        assertThat(result.notes()).anyMatch(text -> text.contains("no order book") && text.contains(note));
    }

    @Test
    void onlyFilesOfBookEventsGetABook() {
        Path levels = write("a.csv", ORDERS.replace("channel_id", "depth"));
        assertThat(load(levels, DATABENTO).snapshot().spec().bookEvents()).isNull();
        Table oneSymbol = load(write("b.csv", ORDERS), DATABENTO.set("where", "symbol = 'ARL'"));
        assertThat(bookOf(oneSymbol).expressions()).containsKeys(Role.TOP, Role.GAP);
        Path lobster = write("A_2012-06-21_34200000_57600000_message_1.csv", "34200.1,1,1,5,1000100,1\n");
        assertThat(bookOf(load(lobster, Mapping.preset("lobster"))).expressions())
                .containsEntry(Role.REDUCE, "type IN (2, 4)");
    }

    @Test
    void aUsersOwnBookMustFit() {
        Path file = write("a.csv", "ts,symbol,px,qty,ref,buy\n2025-03-14T13:30:00Z,A,1.5,2,7,true\n");
        Mapping unsided = Mapping.automatic().set("book.price", "px").set("book.size", "qty");
        Mapping levels = unsided.set("book.bid", "buy");
        assertThatThrownBy(() -> load(file, unsided)).hasMessageContaining("--book bid=EXPR");
        assertThatThrownBy(() -> load(file, levels.set("book.order-id", "ref"))).hasMessageContaining("an integer");
        assertThatThrownBy(() -> load(file, levels.set("book.gap", "lost"))).hasMessageContaining("lost");
        assertThatThrownBy(() -> load(file, levels.set("book.hole", "buy"))).hasMessageContaining("hole");

        importer().mapping(levels).load(file);
        assertThat(bookOf(lake.table("ticks")))
                .isEqualTo(BookEvents.ofLevels("px", "qty").with(Role.BID, "buy"));
        Path next = write("b.csv", "ts,symbol,px,qty,ref,buy\n2025-03-14T13:31:00Z,A,1.5,2,7,true\n");
        assertThatThrownBy(() ->
                        importer().mapping(levels.set("book.bid", "not buy")).load(next))
                .hasMessageContaining("only for a new table");
        assertThat(importer().mapping(levels).load(next).rows()).isEqualTo(1);
    }

    @Test
    void timeMayNotStepBackWithinABook() {
        assertThat(replay(load(levels("a.csv", "x,A,5", "x,B,3", "y,A,4", "x,A,5"), TARDIS)))
                .hasSize(4);
        Path file = levels("b.csv", "x,A,5", "x,B,6", "x,A,4");
        assertThatThrownBy(() -> load(file, TARDIS))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("b.csv", "line 4", "A on x", "--book none");
        assertThat(replay(load(file, TARDIS.set("book", "none")))).hasSize(3);
    }

    @Test
    void filesMayComeInAnyOrderButNotOverlap() {
        levels("apart/a.csv", "x,A,5", "x,A,6");
        levels("apart/b.csv", "x,A,1", "x,A,4", "y,A,5");
        levels("apart/c.csv", "x,A,6", "x,A,7");
        assertThat(replay(load(folder.resolve("apart"), TARDIS))).hasSize(7);

        levels("mixed/a.csv", "x,A,5", "x,A,7");
        levels("mixed/b.csv", "x,B,1", "x,A,6", "x,A,8");
        assertThatThrownBy(() -> importer().mapping(TARDIS).load(folder.resolve("mixed")))
                .hasMessageContainingAll("b.csv: line 3", "a.csv");
        assertThat(rows()).isZero();
    }

    @Test
    void binancesSnapshotsFallBetweenItsUpdates() {
        String header = "symbol,timestamp,first_update_id,last_update_id,side,update_type,price,qty,pu\n";
        write("depth/A_T_DEPTH_2022-11-01_depth_snap.csv", header + "A,1667346579146,12,12,b,snap,1.5,2,-1\n");
        write(
                "depth/A_T_DEPTH_2022-11-01_depth_update.csv",
                header + "A,1667346579146,9,10,a,set,1.6,0,8\nA,1667346579147,11,14,a,set,1.6,3,10\n");
        Table table = load(folder.resolve("depth"), Mapping.preset("binance"));
        assertThat(replayed(table, "last_update_id")).containsExactly(10, 12, 14);
        assertThat(bookOf(table).expressions()).containsEntry(Role.SNAPSHOT, "update_type = 'snap'");
    }

    @Test
    void bybitsMessagesBecomeOneRowForEachLevel() {
        String messages = bybit("snapshot", 1, "[\"1.5\",\"2\"]", "[\"1.6\",\"3\"]")
                + bybit("delta", 2, "", "[\"1.6\",\"0\"]")
                + bybit("delta", 4, "", "")
                + bybit("delta", 5, "[\"1.4\",\"1\"],[\"1.3\",\"1\"]", "")
                + bybit("snapshot", 9, "", "");
        Table table = load(write("a.data", messages), Mapping.preset("bybit"));
        assertThat(replay(table).stream().map(row -> row.substring("2024-12-01T00:00:00.".length())))
                .containsExactly(
                        "001000Z,A,true,bid,1.5,2.0,1,false,7,",
                        "001000Z,A,true,ask,1.6,3.0,1,false,7,",
                        "002000Z,A,false,ask,1.6,0.0,2,false,7,",
                        "005000Z,A,false,bid,1.4,1.0,5,true,7,",
                        "005000Z,A,false,bid,1.3,1.0,5,false,7,",
                        "009000Z,A,true,,,,9,false,7,");
        assertThat(bookOf(table).expressions()).containsEntry(Role.GAP, "is_gap");
        for (String last : List.of("{\"topic\":", bybit("delta", 10, "[\"1\"]", ""), bybit("delta", 8, "[1,1]", ""))) {
            assertThatThrownBy(() -> load(write("b.data", messages + last), Mapping.automatic()))
                    .hasMessageContaining("b.data: line 6");
        }
    }

    private static BookEvents bookOf(Table table) {
        BookEvents book = table.snapshot().spec().bookEvents();
        assertThat(book).isNotNull();
        return book;
    }

    /** A file of Tardis, from rows of an exchange, a symbol and the microsecond of receipt. */
    private Path levels(String name, String... rows) {
        StringBuilder text =
                new StringBuilder("exchange,symbol,timestamp,local_timestamp,is_snapshot,side,price,amount\n");
        for (String row : rows) {
            text.append(row.replaceFirst("\\d$", "1585699100000000,158569920000000$0,false,ask,1,2\n"));
        }
        return write(name, text.toString());
    }

    private static String bybit(String type, int update, String bids, String asks) {
        return "{\"topic\":\"orderbook.500.A\",\"type\":\"" + type + "\",\"ts\":" + (1_733_011_200_000L + update)
                + ",\"data\":{\"s\":\"A\",\"b\":[" + bids + "],\"a\":[" + asks + "],\"u\":" + update + ",\"seq\":7}}\n";
    }
}
