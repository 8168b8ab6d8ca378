package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.bucket.BucketLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No call takes a URI for a path, or repeats a secret in one. No bucket here has a valid name, so none is contacted. */
class UrisTest extends ImportTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {"s3://b/x.csv", "gs://b/x.csv", "HTTPS://127.0.0.1/x.csv", "hdfs:///x.csv", " s3://b/x.csv"})
    void aPathThatWasMadeFromAUriIsRefused(String uri) {
        for (Consumer<Path> call : callsWithAPath()) {
            for (Path path : List.of(Path.of(uri), folder.resolve(uri))) {
                assertThatThrownBy(() -> call.accept(path))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining("not a URI");
            }
        }
        assertThatThrownBy(() -> importer().load(uri.replace("x.csv", "*.csv")))
                .hasMessageContaining(BucketLocation.isBucket(uri) ? "s3://bucket/folder" : "not a URI");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hdfs:/lake", "s3a:/b/lake", "jdbc:duckdb:/lake"})
    void aUriWithOneSlashIsNoLakeOnDisk(String uri) {
        assertThatThrownBy(() -> TickLake.open(uri)).hasMessageContaining("There is no store for");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://user:hunter2@127.0.0.1/a.csv",
                "https://hunter2@127.0.0.1/a.csv",
                "s3://key:a/b hunter2@b/a.csv",
                "s3://b/a.csv?secret_key=hunter2",
                "s3://b/a.csv?hunter2",
                "gs://b/a.csv#token=hunter2",
                "file://user:hunter2@127.0.0.1/a.csv",
                "file:///a.csv?token=hunter2"
            })
    void aSecretIsRefusedAndNeverRepeated(String uri) {
        callsWithAPath().forEach(call -> assertRefusedInSilence(() -> call.accept(Path.of(uri))));
        assertRefusedInSilence(() -> TickLake.open(uri));
        assertRefusedInSilence(() -> importer().load(uri));
        assertRefusedInSilence(() -> Mapping.preset(uri));
        assertNameRefused(uri);
    }

    @Test
    void aQueryBecomesNoPartOfAName() {
        assertNameRefused("t?secret_key=hunter2");
        assertRefusedInSilence(() -> BucketLocation.parse("s3://ticks/lake?secret_key=hunter2"));
    }

    @Test
    void namesThatOnlyResembleThesePass() {
        assertThat(BucketLocation.parse("s3://ticks/me@desk/ES#/why?").prefix()).isEqualTo("me@desk/ES#/why?/");
        Path odd = write("me@desk/notes:/a b.csv", tiedTicks(0, 2));
        try (Lake local = TickLake.open(odd.getParent().toUri().toString())) {
            Importer.into(local, "why?").load(odd.toUri().toString());
            assertThat(Export.of(local.scan("why?")).to(odd.resolveSibling("10:30.csv")))
                    .isEqualTo(2);
        }
    }

    private List<Consumer<Path>> callsWithAPath() {
        Path input = write("a.csv", tiedTicks(0, 1));
        Export export = Export.of(load(input, Mapping.automatic()).scan());
        return List.of(
                path -> TickLake.open(path).close(),
                path -> LakeOptions.defaults().tempDir(path),
                path -> Stores.cached(Stores.memory(), path, 1 << 20).close(),
                export::to,
                Mapping::preset,
                path -> importer().load(path),
                path -> importer().rejectsTo(path).load(input));
    }

    private void assertNameRefused(String name) {
        assertRefusedInSilence(() -> lake.createTable(name, TableSpec.trades()));
        assertRefusedInSilence(() -> lake.table(name));
        assertRefusedInSilence(() -> lake.scan(name));
    }

    private static void assertRefusedInSilence(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("credentials come from the environment")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
