package io.ticklake.market.internal.check;

import io.ticklake.engine.internal.feed.ColumnView;

/** Fails the rows in which a computed column is false. */
final class UserRule extends Rule {
    private final ColumnView holds;
    private final String condition;

    UserRule(CheckedRows rows, String column, String condition) {
        super(rows);
        this.holds = ColumnView.of(rows.type.schema(), column);
        this.condition = condition;
    }

    @Override
    String describe() {
        return condition.strip() + " is false";
    }

    @Override
    void check() {
        int size = holds.show(rows.batch()).size();
        for (int row = 0; row < size; row++) {
            if (holds.asLong(row) == 0 && !holds.isNull(row)) {
                failures.addRow(row);
            }
        }
    }
}
