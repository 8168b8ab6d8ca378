package io.ticklake.market.internal.query;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.market.internal.book.Book;
import io.ticklake.market.internal.book.Side;
import io.ticklake.market.internal.book.Units;
import java.util.ArrayList;
import java.util.List;

/**
 * A book's best levels as a record of longs, one for each of their columns: whether it is valid, and then price, size and number of
 * orders for each level's bid and ask. A size of 0 stands for an empty level.
 */
final class TopRecords {
    private static final int VALID = 0;
    private static final int FIRST_LEVEL = 1;

    // The fields of one side of a level.
    private static final int PRICE = 0;
    private static final int SIZE = 1;
    private static final int ORDERS = 2;
    private static final int SIDE_FIELDS = 3;

    private TopRecords() {}

    static List<Column> columns(int depth, Units units) {
        List<Column> columns = new ArrayList<>(List.of(Column.required("valid", ColumnType.BOOLEAN)));
        for (int level = 1; level <= depth; level++) {
            for (String side : List.of("bid", "ask")) {
                columns.add(Column.optional(side + "_price_" + level, units.priceType()));
                columns.add(Column.optional(side + "_size_" + level, units.sizeType()));
                columns.add(Column.optional(side + "_orders_" + level, ColumnType.INT64));
            }
        }
        return columns;
    }

    static int length(int depth) {
        return FIRST_LEVEL + 2 * SIDE_FIELDS * depth;
    }

    /** Brings a record up to date, and says whether that changed it. */
    static boolean update(long[] record, Book book) {
        long changes = set(record, VALID, book.isValid() ? 1 : 0);
        changes |= update(record, FIRST_LEVEL, book.bids());
        return (changes | update(record, FIRST_LEVEL + SIDE_FIELDS, book.asks())) != 0;
    }

    /** Replaces a column's rows by one field of records that lie end to end. */
    static void copy(long[] records, int length, int count, int field, Vector column) {
        column.clear();
        column.extend(count);
        if (field == VALID) {
            for (int row = 0; row < count; row++) {
                ((IntVector) column).values()[row] = (int) records[row * length + VALID];
            }
            return;
        }
        // The number of orders is unknown where it is 0, as a level that is not empty has some.
        int ofSide = (field - FIRST_LEVEL) % SIDE_FIELDS;
        int nullIfZero = ofSide == PRICE ? field + SIZE : field;
        long[] values = ((LongVector) column).values();
        for (int row = 0; row < count; row++) {
            values[row] = records[row * length + field];
            if (records[row * length + nullIfZero] == 0) {
                column.setNull(row);
            }
        }
    }

    private static long update(long[] record, int first, Side side) {
        long changes = 0;
        for (int level = 0, at = first; at < record.length; level++, at += 2 * SIDE_FIELDS) {
            boolean present = level < side.levels();
            changes |= set(record, at + PRICE, present ? side.storedPrice(level) : 0);
            changes |= set(record, at + SIZE, present ? side.storedSize(level) : 0);
            changes |= set(record, at + ORDERS, side.orders(level));
        }
        return changes;
    }

    /** Returns the bits that changed. */
    private static long set(long[] record, int field, long value) {
        long changed = record[field] ^ value;
        record[field] = value;
        return changed;
    }
}
