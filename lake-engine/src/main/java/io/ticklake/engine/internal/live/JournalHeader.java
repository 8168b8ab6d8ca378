package io.ticklake.engine.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first record of a journal file, as JSON: what the file's rows are, and where they belong.
 *
 * @param run the name under which the log records how far this writer's commits reach. No other run of a writer has it.
 * @param start the position in that run of the file's first byte
 * @param columns the rows' columns, and those that order them
 */
record JournalHeader(String tableId, String run, long start, TableSpec columns) {
    private static final long FORMAT = 1;

    /** Keeps of a table's spec only what a journal records. */
    static TableSpec columnsOf(TableSpec table) {
        return specOf(table.schema(), table.timeColumn(), table.symbolColumn(), table.sequenceColumn());
    }

    static JournalHeader decode(JournalRecord record, String where) {
        Fields header = Json.parse(UTF_8.decode(record.payload()).toString());
        if (header.number("format") != FORMAT) {
            throw new UnsupportedFeatureException(where + " is a journal of format " + header.number("format")
                    + ", and this TickLake reads format " + FORMAT + "; upgrade TickLake");
        }
        Schema schema = new Schema(header.list("columns").stream()
                .map(Fields::of)
                .map(column -> new Column(
                        column.string("name"), ColumnType.parse(column.string("type")), column.flag("nullable", true)))
                .toList());
        return new JournalHeader(
                header.string("tableId"),
                header.string("run"),
                header.number("start"),
                specOf(schema, header.string("time"), header.string("symbol"), header.optionalString("sequence")));
    }

    void encode(JournalRecord record) {
        List<Map<String, Object>> fields = columns.schema().columns().stream()
                .map(column -> Json.object(
                        "name", column.name(), "type", column.type().toString(), "nullable", column.nullable()))
                .toList();
        Map<String, Object> header =
                Json.object("format", FORMAT, "tableId", tableId, "run", run, "start", start, "columns", fields);
        header.putAll(Json.object(
                "time", columns.timeColumn(), "symbol", columns.symbolColumn(), "sequence", columns.sequenceColumn()));
        byte[] json = Json.print(header).getBytes(UTF_8);
        record.begin(0, json.length).put(json);
    }

    private static TableSpec specOf(Schema schema, String time, String symbol, @Nullable String sequence) {
        TableSpec spec = TableSpec.of(schema, time, symbol);
        return sequence == null ? spec : spec.sequenceColumn(sequence);
    }
}
