package io.ticklake.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the suites working on one session. It asserts results, never times. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class ReadSuitesTest {
    @BeforeAll
    static void useFreshData(@TempDir Path folder) {
        System.setProperty("ticklake.benchData", folder.toString());
    }

    static Stream<ReadSuite> suites() {
        return Stream.of(
                new ScanSuite(),
                new SymbolDaySuite(),
                new SymbolHistorySuite(),
                new ReplaySuite(),
                new BarsSuite(),
                new AsOfSuite(),
                new MergedReplaySuite(),
                new LastBeforeSuite(),
                new CoverageSuite());
    }

    @ParameterizedTest
    @MethodSource("suites")
    void bothEnginesGiveTheSameResult(ReadSuite suite) throws SQLException, IOException {
        suite.workload = "month";
        suite.sessions = 1;
        suite.openAndCheck();
        assertThat(suite.time()).isNotZero();
        suite.close();
        if (suite instanceof PairSuite pair) {
            pair.closeQuotes();
        }
    }

    static Stream<ReadSuite> suitesWithQuestDb() {
        return Stream.of(new ScanSuite(), new SymbolDaySuite(), new ReplaySuite(), new BarsSuite());
    }

    @ParameterizedTest
    @MethodSource("suitesWithQuestDb")
    void questDbGivesTheSameResult(ReadSuite suite) throws SQLException, IOException {
        suite.engine = Engine.QUESTDB;
        bothEnginesGiveTheSameResult(suite);
    }

    static Stream<ReadSuite> wrongSuites() {
        return Stream.of(new MissingRowsSuite(), new OutOfOrderSuite());
    }

    @ParameterizedTest
    @MethodSource("wrongSuites")
    void resultsThatDifferStopASuite(ReadSuite wrong) throws SQLException {
        wrong.workload = "month";
        wrong.sessions = 1;
        assertThatThrownBy(wrong::openAndCheck).hasMessageContaining("checksum");
        wrong.close();
    }

    private static final class MissingRowsSuite extends ScanSuite {
        @Override
        protected long onTickLake(Drain drain) throws IOException {
            return data().run(data().scan().where("size > 1"), drain);
        }
    }

    private static final class OutOfOrderSuite extends ReplaySuite {
        @Override
        protected long onTickLake(Drain drain) throws IOException {
            return data().run(data().scan().select("ts", "symbol", "price", "size"), drain);
        }
    }
}
