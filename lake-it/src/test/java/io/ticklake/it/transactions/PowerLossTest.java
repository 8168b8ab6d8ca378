package io.ticklake.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.it.Programs;
import io.ticklake.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Traces a real writer on the real local store, and cuts the power of a {@link DiskModel} after each of its system calls. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class PowerLossTest {
    private static final String CALLS = "write,pwrite64,fsync,fdatasync,/^(mkdir|link|rename)";
    private static final String ACKNOWLEDGED = "acknowledged";
    private static final int APPENDS = 9;

    /** Most calls change nothing that would outlast the power. */
    private final Set<Object> checked = new HashSet<>();

    @TempDir
    Path temp;

    /** Appends two ticks at a time, to an old folder and a new one, and then compacts, which also checkpoints. */
    public static final class Writer {
        public static void main(String[] arguments) {
            try (Lake lake = TickLake.open(Path.of(arguments[0]))) {
                Table table = lake.createTable("t", TableSpec.trades());
                System.out.println(ACKNOWLEDGED);
                for (int i = 1; i <= APPENDS; i++) {
                    Instant day = Instant.EPOCH.plus(Duration.ofDays(i));
                    table.append(rows -> Stream.of(Instant.EPOCH, day)
                            .forEach(
                                    time -> rows.tick(time, "A").set("price", 1).set("size", 1)));
                    System.out.println(ACKNOWLEDGED);
                }
                table.compact();
                System.out.println(ACKNOWLEDGED);
            }
        }
    }

    @Test
    void whateverIsLeftIsAWholeVersionAndNoOlderThanTheLastAcknowledged() throws Exception {
        Path root = Files.createDirectory(temp.toRealPath().resolve("lake"));
        Path trace = temp.resolve("trace");
        // -z prints each call on one line when it has succeeded, so the trace is in order of completion.
        List<String> strace =
                List.of("strace", "-f", "-y", "-z", "--seccomp-bpf", "-e", "trace=" + CALLS, "-o", trace.toString());
        assumeTrue(works(strace), "needs strace");
        ProcessBuilder writer = Jvm.command("96m", Writer.class, root);
        writer.command().addAll(0, strace);
        Programs.run(writer);

        DiskModel disk = new DiskModel(root);
        long acknowledged = -1;
        for (String line : Files.readAllLines(trace)) {
            String call = line.replaceFirst("^\\d+ +", "");
            boolean acknowledges = call.startsWith("write(1<") && call.contains(ACKNOWLEDGED);
            acknowledged += acknowledges ? 1 : 0;
            if (acknowledges || disk.apply(call)) {
                assertSound(disk.afterPowerLoss(name -> false), acknowledged, call);
                assertSound(disk.afterPowerLoss(name -> true), acknowledged, call);
                assertSound(disk.afterPowerLoss(name -> name.toString().contains("_delta_log")), acknowledged, call);
            }
        }
        assertThat(acknowledged).isEqualTo(APPENDS + 1);
    }

    private void assertSound(ObjectStore disk, long acknowledged, String call) {
        List<String> contents = disk.list("", "", new Meter())
                .map(object -> object.key() + " " + object.bytes())
                .toList();
        if (!checked.add(List.of(acknowledged, contents))) {
            return;
        }
        try (Lake lake = TickLake.open(disk, LakeOptions.defaults().threads(1))) {
            Optional<Table> table = lake.findTable("t");
            long version = table.map(found -> found.snapshot().version()).orElse(-1L);
            assertThat(version).as("the version after %s", call).isBetween(acknowledged, acknowledged + 1);
            table.ifPresent(found -> {
                assertThat(found.verify().problems())
                        .as("the damage after %s", call)
                        .isEmpty();
                assertThat(found.scan().count()).isEqualTo(2 * Math.min(version, APPENDS));
            });
        }
    }

    private static boolean works(List<String> strace) throws InterruptedException {
        try {
            return new ProcessBuilder(Stream.concat(strace.stream(), Stream.of("true"))
                                    .toList())
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
