package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports with {@code --with}, and with a {@code --where} that computes. */
class ComputedImportTest extends ImportFixture {
    private static final String HEADER = "time,symbol,bid,ask,size,side / ";
    private static final String FIRST = HEADER + "1704103200,A,10.5,11.5,-3,B / 1704103201,A,12.5,11.5,4,S";
    private static final String SECOND = HEADER + "1704189600,A,20,22,-5,S";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --with size=abs(size) --type size=int32                | size     | 3 / 4 / 5
            --with 'mid = (bid + ask) / 2' --with half=ask-mid     | mid,half | 11.0,0.5 / 12.0,-0.5 / 21.0,1.0
            --with side=sign(size) --with size=size/2              | side,size | -1,-1.5 / 1,2.0 / -1,-2.5
            --with side=side<>symbol                               | side     | true / true / true
            --with mid=(bid+ask)/2 --columns mid                   | mid      | 11.0 / 12.0 / 21.0
            --with px=bid --type px=decimal(9,2)                   | px       | 10.50 / 12.50 / 20.00
            --with bid=bid*2 --rename ask=offer --with up=bid>offer | bid,up  | 21.0,true / 25.0,true / 40.0,true
            --scale size=1e1 --with size=abs(size)                  | size     | 0.3 / 0.4 / 0.5
            --with size=abs(size) --where size>3                   | size     | 4.0 / 5.0
            --where bid<ask --columns size                         | size     | -3.0 / -5.0
            --zone Asia/Tokyo --with hour=time_of_day//3600000000000 | hour   | 19 / 19 / 19
            """)
    void theSecondNightNeedsNoOption(String options, String columns, String rows) {
        load(write("first.csv", FIRST), options);
        load(write("second.csv", SECOND), null);
        assertThat(replay(columns)).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --with ts=ts                       | cannot replace 'ts'
            --with Symbol=side                 | cannot replace 'Symbol'
            --with date=ts                     | cannot replace 'date'
            --with change=bid-prev(bid)        | cannot use prev or fill
            --where bid>fill(ask)              | cannot use prev or fill
            --with mid=(bid+offer)/2           | Unknown column 'offer'; the columns are ts, symbol, bid, ask
            --with mid=bid --scale mid=100     | mid
            --with n=size<<61 --type size=int32 | line 2: computing 'n': Cannot compute size << 61
            --with n=bid --type n=int32        | line 2: computing 'n': 10.5 does not fit int32
            --with n=side --type n=int32       | gives string, and the column is int32
            """)
    void whatCannotBeComputedIsRefused(String options, String message) {
        assertThat(refusal(write("first.csv", FIRST), options)).contains(message);
    }

    @Test
    void aNewColumnIsAddedOnRequestAndAGivenFormulaKeepsItsPlace() {
        load(write("first.csv", FIRST), "--with size=abs(size) --with value=size*bid --type size=int32");
        follow(write("second.csv", SECOND), "--with SIZE=abs(size)*10 --with lots=size//25", "--add-columns");
        assertThat(replay("size,value,lots")).isEqualTo("3,31.5, / 4,50.0, / 50,1000.0,2");
    }

    @Test
    void aComputedColumnCanBeThePriceOfBars() {
        load(write("first.csv", FIRST), "--with px=ask*2 --with size=abs(size) --price-column px");
        assertThat(rows("bars", table(), "--every", "1m", "--columns", "close,volume"))
                .startsWith("23.0,7.0");
    }

    @Test
    void anExportIsNotComputedAgain() {
        load(write("first.csv", FIRST), "--with size=size*100");
        Path export = folder.resolve("export.parquet");
        Run.ok("scan", table(), "--out", export);
        load(export, null);
        assertThat(replay("size")).isEqualTo("-300.0 / -300.0 / 400.0 / 400.0");
    }
}
