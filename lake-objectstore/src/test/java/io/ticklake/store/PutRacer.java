package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Meter;
import io.ticklake.testservers.JavaProcess;
import java.util.List;
import java.util.Map;

/** A process that tries for the same keys as its rivals, and prints those that it won. */
final class PutRacer {
    private static final int RACERS = 3;

    private PutRacer() {}

    /** Races processes in the store at {@code location}, which is also open here as {@code store}. */
    static void assertOneWinnerEach(ObjectStore store, String location, Map<String, String> environment, int keys)
            throws Exception {
        List<String> outputs = JavaProcess.race(RACERS, PutRacer.class, environment, location, "" + keys);

        assertThat(outputs.stream().flatMap(String::lines)).hasSize(keys).doesNotHaveDuplicates();
        for (int racer = 0; racer < RACERS; racer++) {
            for (String key : outputs.get(racer).lines().toList()) {
                assertThat(store.get(key, new Meter())).as(key).containsExactly(racer);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        byte[] racer = {Byte.parseByte(args[0])};
        Meter meter = new Meter();
        try (ObjectStore store = Stores.open(args[1])) {
            store.putIfAbsent("ready/" + args[0], racer, meter);
            while (store.list("ready/", "", meter).count() < RACERS) {
                Thread.sleep(5);
            }
            for (int i = 0; i < Integer.parseInt(args[2]); i++) {
                String key = "log/" + i / 10 + "/" + i;
                if (store.putIfAbsent(key, racer, meter) == PutOutcome.CREATED) {
                    System.out.println(key);
                }
            }
        }
    }
}
