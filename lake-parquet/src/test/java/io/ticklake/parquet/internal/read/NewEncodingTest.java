package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An encoding that Parquet's Java library does not know yet. */
class NewEncodingTest {
    @Test
    void onlyTheColumnInAlpIsRefused(@TempDir Path folder) throws IOException {
        TestFile split = TestFile.theirs(
                folder,
                "required int64 id; required double price;",
                List.of(List.of(7L, 1.5)),
                writer -> writer.withDictionaryEncoding(false)
                        .withByteStreamSplitEncoding(true)
                        .withPageWriteChecksumEnabled(false));
        // Encoding 9 becomes 10, in the page's header and in the footer's encoding_stats. Thrift doubles both.
        String sound = HexFormat.ofDelimiter(" ").formatHex(split.bytes);
        String changed = sound.replace("15 02 15 12", "15 02 15 14").replace("15 00 15 12 15 02", "15 00 15 14 15 02");
        assertThat(Pattern.compile("15 14").matcher(changed).results().count()).isGreaterThanOrEqualTo(2);
        TestFile alp = new TestFile(HexFormat.ofDelimiter(" ").parseHex(changed));
        assertThatThrownBy(() -> alp.withFooter(footer -> {}))
                .as("the library's own parser")
                .hasMessageContaining("encoding");

        assertThat(alp.rows(Schema.of(Column.required("id", ColumnType.INT64)), Filter.all(), Long.MAX_VALUE))
                .containsExactly(List.of(7L));
        assertThatThrownBy(alp::rows)
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("'price'", "ALP");
    }
}
