package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArrowOutputTest extends QueryFixture {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeEach
    void importTrades() {
        table("t", "ts,symbol,price,size / T10:00:00,A,1,1 / T10:00:01,B,2,1");
    }

    @Test
    void arrowsOwnReaderTakesTheStream() throws IOException {
        assertThat(stream("replay lake/t --with p=price*2 --columns symbol,p", out, false))
                .isZero();
        assertThat(contents()).isEqualTo("symbol\tp\nA\t2.0\nB\t4.0\n");
    }

    @Test
    void anEmptyResultStillHasItsColumns() throws IOException {
        assertThat(stream("scan lake/t --where price>9 --columns symbol", out, false))
                .isZero();
        assertThat(contents()).isEqualTo("symbol\n");
    }

    @Test
    void anImportOfTheStreamKnowsThatItLooksAhead() throws IOException {
        assertThat(stream("asof lake/t lake/t --forward --columns ts,symbol,quote_price", out, false))
                .isZero();
        Path file = Files.write(folder.resolve("marks.arrow"), out.toByteArray());
        Run.ok("import", path("marks"), file);
        assertThat(failure("replay lake/t lake/marks")).contains("--allow-look-ahead");
    }

    @Test
    void aTerminalGetsNoBinaryData() {
        assertThat(stream("scan lake/t", out, true)).isEqualTo(Main.BAD_USAGE);
        assertThat(out.size()).isZero();
        assertThat(err.toString(UTF_8)).contains("terminal", "--out FILE.arrow");
        assertThat(stream("scan lake/t --out lake/t.arrow", out, true)).isZero();
    }

    @Test
    void aReaderThatLeavesIsNoFailure() {
        OutputStream closedPipe = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        assertThat(stream("scan lake/t", closedPipe, false)).isZero();
    }

    @Test
    void otherCommandsRefuseItBeforeTheyWork() {
        for (String command : new String[] {"history", "explain", "tail", "vacuum"}) {
            assertThat(badUsage(command + " lake/t --output arrow")).contains("use csv or jsonl");
        }
    }

    private int stream(String line, OutputStream target, boolean terminal) {
        return Main.run(
                new Console(target, err, false, terminal),
                arguments(line + " --output arrow").toArray(String[]::new));
    }

    /** The names and the rows of all batches, with tabs between values. */
    private String contents() throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowStreamReader reader =
                        new ArrowStreamReader(new ByteArrayInputStream(out.toByteArray()), allocator)) {
            StringBuilder text = new StringBuilder(reader.getVectorSchemaRoot().contentToTSVString());
            while (reader.loadNextBatch()) {
                text.append(reader.getVectorSchemaRoot().contentToTSVString().split("\n", 2)[1]);
            }
            return text.toString();
        }
    }
}
