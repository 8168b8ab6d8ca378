package io.ticklake.market.internal.check;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** Fails a row that has a price which is zero, negative, infinite or NaN. */
final class NonpositivePrices extends Rule {
    private final List<Prices.Reader> columns;

    NonpositivePrices(CheckedRows rows, Prices prices) {
        super(rows);
        this.columns = prices.readers(rows.type);
    }

    static boolean isPositive(double price) {
        return price > 0 && price < Double.POSITIVE_INFINITY;
    }

    @Override
    String describe() {
        return columns.stream().map(Prices.Reader::name).collect(Collectors.joining(" or ")) + " is not above 0";
    }

    @Override
    void check() {
        BitSet failed = new BitSet();
        int size = rows.batch().size();
        for (Prices.Reader column : columns) {
            column.show(rows.batch());
            for (int row = 0; row < size; row++) {
                if (column.hasPrice(row) && !isPositive(column.priceAt(row))) {
                    failed.set(row);
                }
            }
        }
        failed.stream().forEach(failures::addRow);
    }
}
