package io.ticklake.bench;

import io.questdb.cairo.TableWriter;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TickCursor;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * A dataset in QuestDB: in order of time, with a partition for each day and an index on the symbol. The index lies in files of its
 * own, which only a query of one symbol reads. Synthetic trades without nulls have all six columns, and others the four of a replay.
 */
public final class QuestDbTable {
    private QuestDbTable() {}

    /** The size of its columns' files. */
    public static long columnBytes(Dataset data) throws IOException, SQLException {
        return Data.bytes(folderOf(data), file -> file.getFileName().toString().endsWith(".d"));
    }

    /** The folder for {@link QuestDb} to open, made on first use. */
    static Path folderOf(Dataset data) throws IOException, SQLException {
        Path folder = data.shared().resolve("questdb");
        if (!Files.exists(folder)) {
            Path partial = folder.resolveSibling("questdb-partial");
            Data.delete(partial);
            try (QuestDb questDb = new QuestDb(partial)) {
                load(data, questDb);
            }
            Files.move(partial, folder);
        }
        return folder;
    }

    private static void load(Dataset data, QuestDb questDb) throws SQLException {
        Schema schema = data.scan().schema();
        boolean nanos = schema.column("ts").type().equals(ColumnType.TIMESTAMP_NS);
        boolean wideSizes = schema.column(data.sizeColumn()).type().equals(ColumnType.INT64);
        boolean allSix = schema.equals(Workload.quarter().spec().schema())
                && data.scan().where("side is null").count() == 0;
        String definition = "(ts " + (nanos ? "TIMESTAMP_NS" : "TIMESTAMP")
                + ", symbol SYMBOL CAPACITY 16384 INDEX, price DOUBLE, size " + (wideSizes ? "LONG" : "INT")
                + (allSix ? ", side BYTE, venue SYMBOL" : "") + ") TIMESTAMP(ts) PARTITION BY DAY BYPASS WAL";
        try (TableWriter writer = questDb.create(Dataset.TABLE, definition);
                TickCursor ticks = data.scan().replay()) {
            TickCursor.DoubleField price = ticks.doubleField(data.priceColumn());
            TickCursor.LongField size = ticks.longField(data.sizeColumn());
            TickCursor.LongField side = allSix ? ticks.longField("side") : null;
            TickCursor.StringField venue = allSix ? ticks.stringField("venue") : null;
            while (ticks.next()) {
                TableWriter.Row row = writer.newRow(ticks.timeNanos() / (nanos ? 1 : 1000));
                row.putSym(1, ticks.symbol());
                row.putDouble(2, price.get());
                if (!size.isNull() && wideSizes) {
                    row.putLong(3, size.get());
                } else if (!size.isNull()) {
                    row.putInt(3, (int) size.get());
                }
                if (side != null && venue != null) {
                    row.putByte(4, (byte) side.get());
                    row.putSym(5, venue.get());
                }
                row.append();
            }
            writer.commit();
        }
    }
}
