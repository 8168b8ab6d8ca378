package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BookCommandTest extends ImportFixture {
    private static final String LEVELS = "--book price=px --book size=qty --book bid=buys --book snapshot=snap";
    private static final String HEADER = "ts,symbol,snap,buys,px,qty";

    @Test
    void printsChangesSamplesAndOneTime() {
        load(
                write(
                        "levels.csv",
                        HEADER + " / 2025-03-10T10:00:00Z,X,true,true,10,1 / 2025-03-10T10:00:00Z,X,true,false,11,2"
                                + " / 2025-03-10T10:00:01Z,X,false,true,9,5 / 2025-03-10T10:00:02Z,X,false,true,10,0"
                                + " / 2025-03-10T10:00:04Z,X,false,false,11,3"),
                LEVELS);

        assertThat(book("")).isEqualTo("00Z,10.0,2.0 / 02Z,9.0,2.0 / 04Z,9.0,3.0");
        assertThat(book("--from 2025-03-10T10:00:03Z")).isEqualTo("04Z,9.0,3.0");
        assertThat(book("--every 5s")).isEqualTo("00Z,10.0,2.0 / 05Z,9.0,3.0");
        assertThat(book("--depth 2 --as-of 2025-03-10T10:00:01Z")).isEqualTo("01Z,10.0,2.0");
        assertThat(book("--book size=qty*10 --limit 1")).isEqualTo("00Z,10.0,20.0");
        assertThat(Run.of("book", table(), "--as-of", "2025-03-11", "--every", "1s")
                        .err())
                .contains("--as-of names one time");
    }

    @Test
    void onlyARowWithNeitherPriceNorSizeIsAnEmptySnapshot() {
        load(
                write(
                        "levels.csv",
                        HEADER + " / 2025-03-10T10:00:00Z,X,true,true,10,1 / 2025-03-10T10:00:01Z,X,true,,,"
                                + " / 2025-03-10T10:00:02Z,X,true,true,,7"),
                LEVELS);

        assertThat(book("--to 2025-03-10T10:00:02Z")).isEqualTo("00Z,10.0, / 01Z,,");
        assertThat(Run.of("book", table()).err()).contains("10:00:02Z: its price is null");
    }

    @Test
    void tellsOfUnknownOrders() {
        load(
                write("orders.csv", "ts,symbol,adds,id,px,qty / 2025-03-10T10:00:00Z,X,false,7,10,1"),
                "--book order-id=id --book price=px --book size=qty --book bid=true --book add=adds --book 'remove=NOT adds'");

        assertThat(Run.ok("book", table()).err()).contains("not in the book: 1 of X");
    }

    private String book(String options) {
        return rows(Stream.concat(
                                Stream.of("book", table(), "--columns", "ts,bid_price_1,ask_size_1"),
                                words(options).stream())
                        .toArray())
                .replace("2025-03-10T10:00:", "");
    }
}
