package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.error.NotFoundException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Inputs that are not files on a disk. */
class OtherInputsTest extends ImportTestBase {
    @Test
    void standardInputLoadsOnceAndGivesNoSymbol() {
        assertThat(pipe(Packs.gzip(tiedTicks(0, 3000))).rows()).isEqualTo(3000);
        assertThat(pipe(tiedTicks(0, 3000)).rows()).isZero();
        assertThat(importer().load(write("t.csv", tiedTicks(0, 3000))).rows()).isZero();
        assertThat(pipe(Packs.zip("a.csv", tiedTicks(3000, 1))).rows()).isEqualTo(1);
        assertThat(pipe(tiedTicks(3001, 1)).rows()).isEqualTo(1);
        assertThatThrownBy(() -> pipe(tiedTicks(0, 3001))).hasMessageContaining("standard input has grown");
        assertThatThrownBy(() -> pipe("ts,id\n2025-03-14T13:30:00Z,1\n"))
                .hasMessageContainingAll("standard input", "--symbol");
        assertThat(replayed(lake.table("ticks"), "id"))
                .isEqualTo(LongStream.range(0, 3002).toArray());
    }

    @Test
    void aStoreThatIsNamedGivesKeysFoldersAndGlobs() {
        ObjectStore store = Stores.memory();
        Map.of(
                        "in/x.2.csv",
                        0,
                        "in/x.10.csv",
                        1,
                        "in/.hidden.csv",
                        9,
                        "more/deep/a.txt",
                        2,
                        "more/b.csv",
                        9,
                        "one.csv",
                        3)
                .forEach((key, id) -> store.putIfAbsent(key, Packs.bytes(tiedTicks(id, 1)), new Meter()));
        importer().from(store).load("in/", "more/**/*.txt", "one.csv");
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1, 2, 3);
        assertThatThrownBy(() -> importer().from(store).load("one")).isInstanceOf(NotFoundException.class);

        Path file = write("in/t.csv", tiedTicks(4, 1));
        assertThat(importer().from(Stores.local(folder)).load("in").rows()).isEqualTo(1);
        assertThat(importer().load(file).rows()).isZero();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links")
    void aLinkThatLeadsNowhereIsNotPassedOver() throws IOException {
        write("a.csv", tiedTicks(0, 1));
        Files.createSymbolicLink(folder.resolve("b.csv"), folder.resolve("gone"));
        assertThatThrownBy(() -> importer().load(folder)).hasMessageContainingAll("b.csv", "leads nowhere");
    }

    private ImportResult pipe(Object content) {
        InputStream before = System.in;
        try {
            System.setIn(new ByteArrayInputStream(Packs.bytes(content)));
            return importer().load("-");
        } finally {
            System.setIn(before);
        }
    }
}
