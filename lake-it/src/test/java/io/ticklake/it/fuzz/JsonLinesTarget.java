package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.ticklake.importer.internal.json.JsonSource;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.unpack.Unpacker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** JSON Lines. Each line gives one row, which is misshapen or has the values that the line has when it is parsed alone. */
final class JsonLinesTarget implements Target {
    private static final String LEFT_OUT = "book";
    private static final ObjectMapper ONE_LINE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @Override
    public List<byte[]> seeds() {
        return List.of("""
                {"T":1741959000123,"t":7,"s":"BAGO","p":"1.50","m":true,"book":{"b":[[1,2]]}}
                {"s":"\\u00e9\\n","p":-1.5e3,"q":NaN,"t":null}

                {"T":1741959000124,"s":
                {"T":1741959000125}
                """.getBytes(UTF_8));
    }

    @Override
    public void read(byte[] input) {
        Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));
        String[] lines = new String(input, UTF_8).replaceFirst("^\uFEFF", "").split("\n", -1);
        try (Members members = new Unpacker(ArchiveTarget.blobOf(input), Members.Order.AS_STORED, tempDir)) {
            Member file = input.length > 0 && input[0] == '{' ? members.next() : null;
            if (file == null || !file.isPlainFile() || !JsonSource.recognises(file)) {
                return;
            }
            long rows = 0;
            for (Source source = JsonSource.open(file, key -> !key.equals(LEFT_OUT), () -> 0);
                    source != null;
                    source = source.rest()) {
                for (Supplier<RawRows> piece;
                        (piece = source.next()) != null;
                        rows += piece.get().size()) {
                    compare(piece.get(), source.fields(), lines);
                }
            }
            assertThat(rows)
                    .isEqualTo(Stream.of(lines)
                            .filter(line -> !line.matches("[ \t\r]*+"))
                            .count());
        } catch (IOException e) {
            throw FileErrors.named("input", e);
        }
    }

    private static void compare(RawRows rows, List<Field> fields, String[] lines) {
        for (int row = 0; row < rows.size(); row++) {
            JsonNode object = parse(lines[Integer.parseInt(rows.place(row).substring("line ".length())) - 1]);
            String problem = rows.misshapen().get(row);
            if (problem != null) {
                assertThat(object == null || !object.isObject() || problem.contains("twice"))
                        .as(problem)
                        .isTrue();
                continue;
            }
            assertThat(object != null && object.isObject()).isTrue();
            List<String> keys = fields.stream().map(Field::name).toList();
            object.fieldNames()
                    .forEachRemaining(key -> assertThat(key.equals(LEFT_OUT) || keys.contains(key))
                            .isTrue());
            for (int field = 0; field < keys.size(); field++) {
                JsonNode value = object.path(keys.get(field));
                String cell = rows.cells(row).get(field);
                if (value.isNumber()) {
                    assertThat(parse(cell)).isEqualTo(value);
                } else if (!keys.get(field).equals(LEFT_OUT)) {
                    assertThat(cell).isEqualTo(value.isNull() ? "" : value.asText());
                }
            }
        }
    }

    private static JsonNode parse(String line) {
        try {
            return ONE_LINE.readTree(line);
        } catch (IOException malformed) {
            return null;
        }
    }
}
