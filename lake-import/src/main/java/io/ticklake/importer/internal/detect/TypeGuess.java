package io.ticklake.importer.internal.detect;

import io.ticklake.ColumnType;
import io.ticklake.importer.internal.mapping.ValueRule;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeText;
import java.util.Set;

/**
 * Chooses a type for a column of text from its name and its first values. It prefers the type that later values are
 * least likely to break: a number is a double unless it is an id or a code, and whatever a number would change (007, 12E3
 * or twenty digits) stays text.
 */
final class TypeGuess {
    /** Whole numbers from here on, under a name that suggests a time, are epoch counts. */
    private static final double EPOCH_SIZED = 1e9;

    private static final double EXACT_IN_DOUBLE = 0x1p53;
    private static final long NANOSECOND_DAYS = Long.MAX_VALUE / TimeText.NANOS_PER_DAY;
    private static final int DOUBLE_DIGITS = 15;

    private final String name;
    private final ValueRule rule;
    private final boolean detail;
    private final NumberText number;
    private final TimeText time = new TimeText(DateOrder.DAY_FIRST);

    private long values;
    private long withDigits;
    private long numbers;
    private long wholes;
    private long booleans;
    private long instants;
    private long days;
    private double largestWhole;
    private boolean changedByDouble;
    private boolean codes;
    private boolean rounded;
    private boolean longFraction;
    private boolean nanos;

    TypeGuess(String name, ValueRule rule, DecimalMark mark) {
        this.name = name;
        this.rule = rule;
        this.detail = Names.isDetail(name);
        this.number = new NumberText(mark);
    }

    /** Weighs the rows that are not in {@code ignored}. */
    void add(Cells cells, int rows, Set<Integer> ignored) {
        for (int row = 0; row < rows; row++) {
            if (cells.moveTo(row)
                    && !cells.isNullWord()
                    && !cells.isAny(rule.placeholders())
                    && (ignored.isEmpty() || !ignored.contains(row))) {
                add(cells);
            }
        }
    }

    boolean sawValues() {
        return values > 0;
    }

    /** The type of a column that is known to tell things apart, whatever its name. */
    ColumnType labelType() {
        ColumnType type = type();
        return type.equals(ColumnType.DOUBLE) && wholes == values && !rounded && rule.decimals() == 0
                ? ColumnType.INT64
                : type;
    }

    ColumnType type() {
        boolean amount = Names.isAmount(name) || rule.decimals() != 0;
        if (values == 0) {
            return amount ? ColumnType.DOUBLE : ColumnType.STRING;
        } else if (booleans == values) {
            return ColumnType.BOOLEAN;
        } else if (days == values) {
            return ColumnType.DATE;
        } else if (days + instants == values) {
            return nanos ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US;
        } else if (rule.decimals() != 0
                || (!changedByDouble && (amount ? withDigits * 2 >= values : isNumbersWithBadValues()))) {
            // Even if some are no numbers: those are bad rows, and no reason to store prices as text.
            return ColumnType.DOUBLE;
        } else if (numbers < values || codes) {
            return ColumnType.STRING;
        }
        boolean epoch = Names.suggestsTime(name) && largestWhole >= EPOCH_SIZED;
        if (rounded && (Names.isLabel(name) || epoch)) {
            return ColumnType.STRING;
        } else if (wholes == values && !rounded && (Names.isLabel(name) || epoch || largestWhole >= EXACT_IN_DOUBLE)) {
            return ColumnType.INT64;
        }
        return changedByDouble || (longFraction && Names.suggestsTime(name)) ? ColumnType.STRING : ColumnType.DOUBLE;
    }

    /** Mostly numbers, some with a fraction, which codes do not have. */
    private boolean isNumbersWithBadValues() {
        return !codes && numbers < values && numbers * 2 > values && wholes < numbers;
    }

    private void add(Cells cell) {
        values++;
        if (number.read(cell)) {
            numbers++;
            withDigits++;
            addNumber(cell);
            return;
        }
        withDigits += cell.hasDigit() ? 1 : 0;
        if (cell.is("true") || cell.is("false")) {
            booleans++;
        } else if (days + instants == values - 1
                && time.read(cell)
                && time.hasDate
                && !time.dependsOnOrder
                && (!time.hasClock || Math.abs(time.epochDay) < NANOSECOND_DAYS)) {
            instants += time.hasClock ? 1 : 0;
            days += time.hasClock ? 0 : 1;
            nanos |= time.fractionDigits > 6;
        }
    }

    private void addNumber(Cells cell) {
        int length = cell.end() - cell.start();
        // Conditions are listed as 12,37.
        codes |= number.looksLikeCode(cell) || (detail && cell.toString().contains(","));
        rounded |= number.mayBeRounded();
        longFraction |= !number.isSpelledWhole() && length > DOUBLE_DIGITS + 1;
        try {
            number.toDouble();
        } catch (BadValue e) {
            changedByDouble |= number.isSpelledWhole();
        }
        // After the first number with a fraction no more are tried, since each would throw.
        if (wholes == numbers - 1) {
            try {
                largestWhole = Math.max(largestWhole, Math.abs((double) number.toLong(0)));
                wholes++;
            } catch (ArithmeticException e) {
                largestWhole = 0;
            }
        }
    }
}
