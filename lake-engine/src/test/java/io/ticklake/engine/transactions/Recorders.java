package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the live writers of one name have accepted, in order. Their commits must take those ticks from the front, each once,
 * whoever was killed in between.
 */
final class Recorders {
    static final String NAME = "recorder";

    private static final Pattern ROWS = Pattern.compile("\"numRows(?:Added|Skipped)\":\"(\\d+)|set (\\d+) ticks aside");

    /** The actor whose writer is open, if any. */
    Actor holder;

    private final Path journals;
    private final List<Accepted> accepted = new ArrayList<>();
    private final List<Tick> setAside = new ArrayList<>();

    private static final class Accepted {
        Tick tick;

        /** Whether its write set the column that a restore can take away. */
        boolean needsExtraColumn;

        Path file;
        boolean fileIsGone;
        boolean hasLanded;

        /** A folder that is put back loses commits, and the journal can bring back only those that it still holds. */
        boolean isLostByPutBack() {
            return hasLanded && fileIsGone;
        }
    }

    Recorders(Path journals) {
        this.journals = journals;
    }

    void accept(List<Tick> ticks, boolean needsExtraColumn) {
        Path file = newestFile();
        for (Tick tick : ticks) {
            Accepted entry = new Accepted();
            entry.tick = tick;
            entry.needsExtraColumn = needsExtraColumn;
            entry.file = file;
            accepted.add(entry);
        }
    }

    /** Cuts the last write short, as a kill in the middle of it does. */
    void tearLastWrite(int bytes) {
        try (RandomAccessFile file = new RandomAccessFile(newestFile().toFile(), "rw")) {
            file.setLength(file.length() - bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Must be called before a new writer can use a deleted file's name again. */
    void noteDeletedFiles() {
        accepted.forEach(entry -> entry.fileIsGone = entry.fileIsGone || !Files.exists(entry.file));
    }

    /** What a live writer's commit means, which says itself how many ticks it takes. */
    Model.Intent intentOf(String commit) {
        int count = ROWS.matcher(commit)
                .results()
                .mapToInt(rows -> Integer.parseInt(rows.group(rows.group(1) != null ? 1 : 2)))
                .sum();
        boolean setsAside = commit.contains("ticks aside");
        return new Model.Intent("record " + count + " ticks" + (setsAside ? ", some set aside" : ""), next -> {
            noteDeletedFiles();
            List<Tick> stored = new ArrayList<>();
            for (int taken = 0; taken < count; next.recorded++) {
                assertThat(next.recorded)
                        .as("a commit takes only ticks that were accepted, once")
                        .isLessThan(accepted.size());
                Accepted entry = accepted.get(next.recorded);
                if (!entry.isLostByPutBack()) {
                    assertThat(!entry.needsExtraColumn || setsAside || next.hasExtraColumn)
                            .as("no value is dropped")
                            .isTrue();
                    (entry.needsExtraColumn && setsAside ? setAside : stored).add(entry.tick);
                    entry.hasLanded = true;
                    taken++;
                }
            }
            next.write(stored);
        });
    }

    void checkFlushed() {
        assertThat(accepted.stream().allMatch(entry -> entry.hasLanded))
                .as("a flush commits every accepted tick")
                .isTrue();
    }

    /** One more writer, which meets no fault, must leave nothing behind. */
    void checkRecovery(Lake lake) {
        if (accepted.isEmpty()) {
            return;
        }
        lake.table("t").liveWriter(NAME, Duration.ofDays(1), 1000).close();
        checkFlushed();
        assertThat(files()).as("the journal's files").isEmpty();
        assertThat(lake.tableNames().stream()
                        .filter(name -> !name.equals("t"))
                        .flatMap(name -> Tick.replay(lake.table(name).snapshot()).stream()))
                .as("the ticks that were set aside")
                .containsAll(setAside);
    }

    private Path newestFile() {
        return Collections.max(files());
    }

    private List<Path> files() {
        try (Stream<Path> all = Files.walk(journals)) {
            return all.filter(path -> path.toString().endsWith(".journal")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
