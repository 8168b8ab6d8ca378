package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.engine.TickLake;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.testservers.FaultProxy.Totals;
import io.ticklake.testservers.JavaProcess.Result;
import io.ticklake.testservers.TestBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole life of a table in a bucket, from the command line. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class TableLifeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void importCorrectCompactTravelAndVacuum(Server server) throws Exception {
        Path first = csv("a.csv", "2025-03-13T14:00:00Z,CELE,2", "2025-03-13T13:30:00Z,BAGO,1");
        Path second = csv("b.csv", "2025-03-13T15:00:00Z,BAGO,3", "2025-03-14T13:30:00Z,BAGO,4");
        Path correction = csv("fix.csv", "2025-03-14T13:30:00Z,BAGO,5");
        try (TestBucket bucket = server.start()) {
            String lake = bucket.newLocation();
            String table = lake + "/trades";
            Script script = new Script(folder);
            script.add("import", table, first, "--stats");
            script.add("import", table, second, "--stats");
            script.add("import", table, correction, "--replace", "date = '2025-03-14'", "--stats");
            script.add("delete", table, "--where", "symbol = 'CELE'", "--stats");
            int compact = script.add("compact", table, "--stats");
            int beforeCorrection = replay(script, table + "@2");
            script.add("tag", table + "@1", "first", "--stats");
            int vacuum = script.add("vacuum", table, "--retain", "0s", "--force", "--stats");
            int latest = replay(script, table);
            int tagged = replay(script, table + "@first");
            script.add("verify", table, "--stats");

            List<Result> results =
                    script.run(TestBucket.environment(bucket.proxy().endpoint()));

            assertThat(results)
                    .allSatisfy(result ->
                            assertThat(result.exitCode()).as(result.err()).isZero());
            assertThat(results.get(compact).err()).contains("2 files into 1");
            assertThat(results.get(beforeCorrection).out()).isEqualTo("price\n1.0\n2.0\n3.0\n4.0\n");
            assertThat(results.get(latest).out()).isEqualTo("price\n1.0\n3.0\n5.0\n");
            assertThat(results.get(tagged).out()).isEqualTo("price\n1.0\n2.0\n");
            assertThat(results.get(vacuum).out().lines())
                    .filteredOn(line -> line.endsWith(".parquet"))
                    .hasSize(3);
            assertStatsAddUpTo(bucket.proxy().totals(), results);
            assertOnlyLiveAndTaggedFilesAreLeft(bucket, lake);
        }
    }

    private static void assertOnlyLiveAndTaggedFilesAreLeft(TestBucket bucket, String location) {
        try (ObjectStore store = Stores.open(location, bucket.directEndpoint());
                Lake lake = TickLake.open(store)) {
            assertThat(store.list("trades/date=", "", new Meter())).hasSize(3);
            assertThatThrownBy(() -> Rows.replayed(lake.table("trades").at(2).scan()))
                    .hasMessageContaining("expired");
        }
    }

    private static void assertStatsAddUpTo(Totals seen, List<Result> results) throws IOException {
        Map<String, Long> sums = new HashMap<>();
        ObjectMapper json = new ObjectMapper();
        for (Result result : results) {
            JsonNode stats = json.readTree(result.err().lines().reduce("", (earlier, later) -> later));
            stats.properties()
                    .forEach(
                            field -> sums.merge(field.getKey(), field.getValue().asLong(), Long::sum));
        }
        assertThat(sums)
                .containsEntry("gets", seen.gets())
                .containsEntry("puts", seen.puts())
                .containsEntry("lists", seen.lists())
                .containsEntry("bytesRead", seen.bytesRead())
                .containsEntry("bytesWritten", seen.bytesWritten());
    }

    private static int replay(Script script, String source) {
        return script.add("replay", source, "--columns", "price", "--output", "csv", "--stats");
    }

    private Path csv(String name, String... rows) throws IOException {
        return Files.writeString(folder.resolve(name), "ts,symbol,price\n" + String.join("\n", rows) + "\n");
    }
}
