package io.ticklake.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpreadsheetTextTest {
    @Test
    void everyShortTextComesBackAndNoneStartsAFormula() {
        List<String> texts = List.of("");
        for (int length = 1; length <= 5; length++) {
            texts = texts.stream()
                    .flatMap(text -> Stream.of("'", "=", "@", " ", "\t", "a").map(text::concat))
                    .toList();
            for (String text : texts) {
                String cell = SpreadsheetText.escape(text);
                assertThat(SpreadsheetText.unescape(cell)).isEqualTo(text);
                assertThat(cell).doesNotMatch(" *[=@].*|\t.*");
            }
        }
    }

    @Test
    void otherApostrophesStay() {
        assertThat(Stream.of("@ES#", "'@ES#", "'tis", "'", "").map(SpreadsheetText::escape))
                .containsExactly("'@ES#", "''@ES#", "'tis", "'", "");
        assertThat(SpreadsheetText.unescape("'tis")).isEqualTo("'tis");
    }
}
