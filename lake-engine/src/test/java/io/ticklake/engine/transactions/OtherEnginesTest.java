package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Diff;
import io.ticklake.Meter;
import io.ticklake.Vacuum;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnsupportedFeatureException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits as Spark and delta-rs make them on one of our tables. */
class OtherEnginesTest extends TableFixture {
    private static final String VECTOR =
            "\"deletionVector\":{\"storageType\":\"u\",\"pathOrInlineDv\":\"ab^-aqEH.-t@S}K{vb[*k^\",\"offset\":1,\"sizeInBytes\":36,\"cardinality\":2},";
    private static final String WITH_VECTORS =
            "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"deletionVectors\"],\"writerFeatures\":[\"deletionVectors\"]}}";

    private static String writer(int version, String... features) {
        String listed = Stream.of(features).map(feature -> '"' + feature + '"').collect(Collectors.joining(","));
        return "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":" + version
                + (version == 7 ? ",\"writerFeatures\":[" + listed + "]" : "") + "}}";
    }

    private static String removeOf(String add) {
        return add.replace("{\"add\"", "{\"remove\"");
    }

    private String metadataWith(String property, String value) {
        return actionIn(0, "metaData")
                .replace("\"configuration\":{", "\"configuration\":{\"" + property + "\":\"" + value + "\",");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileIsItsPathAndItsVectorInWhateverOrderTheLinesCome(boolean addFirst) {
        append(0, 10);
        String bare = actionIn(1, "add");
        String withVector = bare.replace("\"path\"", VECTOR + "\"path\"");
        commitForeign(WITH_VECTORS);
        commitForeign(addFirst ? withVector : removeOf(bare), addFirst ? removeOf(bare) : withVector);
        commitForeign(addFirst ? bare : removeOf(withVector), addFirst ? removeOf(withVector) : bare);
        commitForeign(writer(2));

        assertRows();
        assertThat(other().vacuum(ALL).files()).isEmpty();
        assertThat(other().verify().problems()).isEmpty();
        IntStream.range(0, 5).forEach(i -> append(other(), ticks(0, 1)));
        assertRows();
    }

    @ParameterizedTest
    @CsvSource({
        "4, changeDataFeed, delta.enableChangeDataFeed, true",
        "7, changeDataFeed, delta.enableChangeDataFeed, TRUE",
        "3, checkConstraints, delta.constraints.positive, size > 0",
        "7, inCommitTimestamp, delta.enableInCommitTimestamps, true"
    })
    void aFeatureRefusesWritesOnlyWhileItIsOn(int version, String feature, String property, String value) {
        append(0, 3);
        commitForeign(writer(version, feature), metadataWith(property, value));
        assertThatThrownBy(() -> table.append(Tick.rows(ticks(0, 1))))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining(feature);

        commitForeign(value.startsWith("size") ? actionIn(0, "metaData") : metadataWith(property, "false"));
        append(0, 3);
        table.snapshot().tag("again");
        table.compact();
        assertRows();
        assertThatThrownBy(() -> table.restore(2))
                .as("a restore would switch it on again")
                .hasMessageContaining(feature);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta.generationExpression", "delta.identity.start", "CURRENT_DEFAULT"})
    void aColumnThatAsksMoreOfAWriterIsRefusedByName(String mark) {
        commitForeign(
                writer(6),
                actionIn(0, "metaData")
                        .replaceFirst("(\\\\\"size\\\\\"[^{]*\\{)", "$1\\\\\"" + mark + "\\\\\":\\\\\"1\\\\\""));
        assertThatThrownBy(() -> append(other(), ticks(0, 1)))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("column 'size'");
        commitForeign(actionIn(0, "metaData"));
        append(other(), ticks(0, 1));
        assertRows();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aVersionWhoseFileIsGoneCannotBeTagged(int version) {
        append(0, 3);
        table.replace(Tick.onDay(0), Tick.rows(ticks(0, 3)));
        String gone = locations(table.at(version)).get(0);
        memory.delete(dataKeys().stream().filter(gone::endsWith).toList(), new Meter());

        assertThatThrownBy(() -> table.at(version).tag("study"))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining(gone);
        assertThat(table.tags()).isEmpty();
    }

    @Test
    void diffNamesTheDateOnWhichARewriteReorderedTiedTicks() {
        Tick first = new Tick(Tick.at(1, 0), "A", 1, 1);
        append(table, List.of(first));
        append(table, List.of(new Tick(first.time(), "A", 2, 1)));
        append(0, 5);
        // Written anew without its tags, the second file comes before the first.
        String add = actionIn(2, "add");
        String key = dataKeys().stream()
                .filter(stored -> add.contains(stored.substring(2)))
                .findFirst()
                .orElseThrow();
        put("t/theirs.parquet", memory.get(key, new Meter()));
        commitForeign(
                removeOf(add), add.replace(key.substring(2), "theirs.parquet").replaceFirst(",\"tags\":.*", "}}"));

        Diff diff = table.diff(3, 4);

        assertThat(Tick.replay(table.at(4))).endsWith(first);
        assertThat(diff.dates()).extracting(Diff.DateChange::date).containsExactly(Tick.FIRST_DAY.plusDays(1));
        assertThat(diff.rowsAdded() + diff.rowsRemoved()).isZero();
        assertThat(diff.rowsReordered()).isEqualTo(2);
    }

    @Test
    void aFileWhoseTombstoneAnotherEngineDroppedIsNoOrphan() {
        append(0, 3);
        clock.advance(Duration.ofDays(5));
        table.replace(Tick.onDay(0), Tick.rows(ticks(0, 3)));
        String path = dataKeys().stream()
                .map(key -> key.substring(2))
                .filter(commitText(1)::contains)
                .findFirst()
                .orElseThrow();
        // To our reader, a sweep is the same as a checkpoint without that tombstone.
        commitForeign(
                "{\"commitInfo\":{\"ticklake.swept\":[\"" + path + "\"]}}",
                actionIn(0, "metaData")
                        .replace(
                                "deletedFileRetentionDuration\":\"interval 36500 days",
                                "deletedFileRetentionDuration\":\"interval 0 days"));

        assertThat(table.vacuum(Vacuum.DEFAULTS).files()).isEmpty();
        assertThat(Tick.replay(table.at(1))).isEqualTo(Tick.inReplayOrder(expected));
    }
}
