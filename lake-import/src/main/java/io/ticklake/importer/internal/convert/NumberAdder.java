package io.ticklake.importer.internal.convert;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.ValueRule;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.function.Consumer;

/** Adds cells to a column of numbers, exactly or not at all. */
final class NumberAdder implements Consumer<Cells> {
    private final String name;
    private final ValueRule rule;
    private final NumberText number;
    private final Vector target;
    private final boolean doubles;
    private final boolean mayBeId;

    /** For the field of this name, which is {@code spelled} if its file is text. */
    NumberAdder(String name, boolean spelled, ValueRule rule, NumberText number, Vector target) {
        this.name = name;
        this.rule = rule;
        this.number = number;
        this.target = target;
        this.doubles = target.type().equals(ColumnType.DOUBLE);
        this.mayBeId = spelled && rule.decimals() == 0 && !Names.isAmount(name);
    }

    @Override
    public void accept(Cells cell) {
        if (!number.read(cell)) {
            throw new BadValue(whyNoNumber(cell.toString()));
        } else if (mayBeId && !rule.typeGiven() && number.looksLikeCode(cell)) {
            throw new BadValue("is a code that a number would change; give " + typed("string") + " for a new table, or "
                    + typed(target.type()) + " to take it as a number");
        } else if (rule.decimals() != 0) {
            if (rule.wholeOnly() && !number.isSpelledWhole() && !number.isZero()) {
                throw new BadValue("is not a whole count, so it may be scaled already; give " + scaled(0)
                        + " to keep the column as it is, or " + scaled(rule.decimals()));
            }
            number.shift(rule.decimals());
        }
        if (doubles) {
            ((LongVector) target).add(Double.doubleToRawLongBits(number.toDouble()));
        } else if (mayBeId && target.type().isInteger() && number.mayBeRounded()) {
            throw new BadValue("has an exponent in place of its last digits, which a spreadsheet may have rounded; "
                    + "export it with all of them");
        } else {
            addExactly(target, number);
        }
    }

    static void addExactly(Vector target, NumberText value) {
        ColumnType type = target.type();
        try {
            if (type.isInteger()) {
                Values.addLong(target, value.toLong(0));
            } else if (type.isFloatingPoint()) {
                Values.addDouble(target, value.toDouble());
            } else if (target instanceof LongVector unscaled) {
                long digits = value.toLong(type.scale());
                if (Math.absExact(digits) >= Values.powerOfTen(type.precision())) {
                    throw new ArithmeticException("too many digits");
                }
                unscaled.add(digits);
            } else {
                Values.add(target, value.toBigDecimal());
            }
        } catch (ArithmeticException | InvalidInputException e) {
            throw new BadValue("does not fit " + type);
        }
    }

    private String whyNoNumber(String text) {
        if (DecimalMark.isAmbiguous(text)) {
            return "may have decimals or thousands; give --decimal point or --decimal comma";
        } else if (text.matches("[-+]?[\\d.,]*,[\\d.,]*")) {
            return "is not a number under the file's decimal mark; give --decimal point or --decimal comma";
        }
        return text.matches(".*\\p{Sc}.*")
                ? "has a currency sign; save the column as plain numbers, or keep it as text with " + typed("string")
                : "is not a number; give " + typed("string") + " for a new table, or --null if it stands for none";
    }

    private String typed(Object type) {
        return Setting.TYPE.with(name + "=" + type);
    }

    private String scaled(int decimals) {
        return Setting.SCALE.with(name + "=1e" + decimals);
    }
}
