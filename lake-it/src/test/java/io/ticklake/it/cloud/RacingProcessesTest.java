package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.testservers.JavaProcess;
import io.ticklake.testservers.TestBucket;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Processes that append to one table in a bucket, all at once, lose no commit. */
@EnabledIfSystemProperty(
        named = "ticklake.slow",
        matches = "true",
        disabledReason = "starts many JVMs; run with -Dticklake.slow")
class RacingProcessesTest {
    private static final int RACERS = 3;
    private static final int COMMITS_EACH = 8;
    private static final int ROWS_PER_COMMIT = 10;

    @ParameterizedTest
    @EnumSource
    void everyAcknowledgedCommitHasAVersionOfItsOwnAndItsRowsOnce(Server server) throws Exception {
        try (TestBucket bucket = server.start()) {
            String location = bucket.newLocation();
            try (ObjectStore store = Stores.open(location, bucket.directEndpoint());
                    Lake lake = TickLake.open(store)) {
                Table table = lake.createTable("trades", TableSpec.trades());

                List<String> outputs = JavaProcess.race(
                        RACERS, Racer.class, TestBucket.environment(bucket.directEndpoint()), location);

                int commits = RACERS * COMMITS_EACH;
                assertThat(outputs.stream().flatMap(String::lines).map(Long::valueOf))
                        .containsExactlyInAnyOrderElementsOf(
                                LongStream.rangeClosed(1, commits).boxed().toList());
                assertThat(table.snapshot().version()).isEqualTo(commits);
                assertThat(Trades.sizesOf(table.scan())).isEqualTo(Trades.sizesBelow(commits * ROWS_PER_COMMIT));
            }
        }
    }

    /** Prints the versions that it was given. In each round, all racers begin at one version, so all but one must retry. */
    static final class Racer {
        private Racer() {}

        public static void main(String[] args) throws InterruptedException {
            int racer = Integer.parseInt(args[0]);
            try (ObjectStore store = Stores.open(args[1]);
                    Lake lake = TickLake.open(store)) {
                Table table = lake.table("trades");
                for (int round = 0; round < COMMITS_EACH; round++) {
                    int first = (round * RACERS + racer) * ROWS_PER_COMMIT;
                    try (Transaction transaction = table.begin()) {
                        Trades.sized(first, first + ROWS_PER_COMMIT).accept(transaction.appender());
                        awaitRivals(store, "ready/" + round + "/", racer);
                        System.out.println(transaction.commit().version());
                    }
                }
            }
        }

        private static void awaitRivals(ObjectStore store, String prefix, int racer) throws InterruptedException {
            Meter meter = new Meter();
            store.putIfAbsent(prefix + racer, new byte[1], meter);
            while (store.list(prefix, "", meter).count() < RACERS) {
                Thread.sleep(20);
            }
        }
    }
}
