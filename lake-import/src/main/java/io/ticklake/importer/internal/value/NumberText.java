package io.ticklake.importer.internal.value;

import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.batch.Values;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a number as digits and a power of ten, so that scaling it is exact and rounding happens once, if at all. Plain
 * numbers of up to 18 digits allocate nothing. Reused from cell to cell; not thread-safe.
 */
public final class NumberText {
    private static final int MAX_LONG_DIGITS = 18;
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private static final Pattern WITH_POINT = spelling("\\.", ",");
    private static final Pattern WITH_COMMA = spelling(",", ".");
    private static final Pattern BARE_EXPONENT = Pattern.compile("\\d+[eE]\\d+");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)([-+]?)(?:(nan)|inf|infinity)");

    private final DecimalMark mark;
    private final char markChar;

    private boolean negative;
    private long digits;
    private int exponent;
    private boolean spelledWhole;
    /** The value if it has too many digits for a long, or else null. */
    private @Nullable BigDecimal large;
    /** NaN or an infinity, or 0 for a finite number. */
    private double notFinite;

    public NumberText(DecimalMark mark) {
        this.mark = mark;
        // The fast loop never takes a digit for the mark, so '0' sends every fraction to readSlowly.
        this.markChar = mark == DecimalMark.UNDECIDED ? '0' : mark.isComma() ? ',' : '.';
    }

    /** Reads a cell; false if it is no number. */
    public boolean read(Cells cell) {
        char[] chars = cell.chars();
        int end = cell.end();
        int at = cell.start();
        negative = at < end && chars[at] == '-';
        large = null;
        notFinite = 0;
        at += negative ? 1 : 0;
        int first = at;
        int markAt = -1;
        long value = 0;
        for (; at < end; at++) {
            int digit = chars[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (chars[at] == markChar && markAt < 0) {
                markAt = at;
            } else {
                break;
            }
        }
        int count = at - first - (markAt < 0 ? 0 : 1);
        digits = value;
        exponent = markAt < 0 ? 0 : markAt + 1 - at;
        spelledWhole = markAt < 0 && at == end;
        // Nineteen digits that overflow a long come out negative.
        boolean fits = count <= MAX_LONG_DIGITS || (count == MAX_LONG_DIGITS + 1 && value >= 0);
        return (count > 0 && fits && (at == end || readExponent(chars, at, end))) || readSlowly(cell.toString());
    }

    /** Divides the number by a power of ten. */
    public void shift(int places) {
        exponent -= places;
        if (large != null) {
            large = large.scaleByPowerOfTen(-places);
        }
    }

    /** Whether it was spelled with neither a fraction nor an exponent. */
    public boolean isSpelledWhole() {
        return spelledWhole;
    }

    /** Whether the cell just read is spelled as codes are and numbers are not: 00123 or 12E3. */
    public boolean looksLikeCode(Cells cell) {
        int start = cell.start();
        return (cell.chars()[start] == '0' && start + 1 < cell.end() && Cells.isDigit(cell.chars()[start + 1]))
                || (exponent > 0 && BARE_EXPONENT.matcher(cell.toString()).matches());
    }

    /** Whether an exponent stands for digits that are not spelled, as in the 1.23457E+15 that a spreadsheet saves. */
    public boolean mayBeRounded() {
        return isFinite() && (large != null ? large.scale() < 0 : exponent > 0);
    }

    /** The number of digits that it spells, without leading zeros. */
    public int precision() {
        return toBigDecimal().precision();
    }

    /** Its value to about 15 digits, which is quick to find. */
    public double magnitude() {
        if (large != null || !isFinite() || Math.abs(exponent) >= POWERS.length) {
            return isFinite() ? toBigDecimal().doubleValue() : notFinite;
        }
        return (negative ? -digits : digits) * (exponent < 0 ? 1 / POWERS[-exponent] : POWERS[exponent]);
    }

    /** Takes a number that was not read from text. */
    public void set(BigDecimal value) {
        large = value;
        notFinite = 0;
        spelledWhole = false;
    }

    public boolean isFinite() {
        return notFinite == 0;
    }

    public boolean isZero() {
        return isFinite() && (large != null ? large.signum() == 0 : digits == 0);
    }

    /** The number of digits that it spells after the point. */
    public int fractionDigits() {
        return Math.max(0, large != null ? large.scale() : -exponent);
    }

    /** The nearest double. A whole number that a double would change is refused, as is one out of its range. */
    public double toDouble() {
        if (!isFinite()) {
            return notFinite;
        }
        if (large == null && digits <= MAX_EXACT_DOUBLE && Math.abs(exponent) < POWERS.length) {
            // Both operands are exact, so the one operation rounds correctly.
            double value = exponent < 0 ? digits / POWERS[-exponent] : digits * POWERS[exponent];
            return negative ? -value : value;
        }
        BigDecimal exact = toBigDecimal();
        double nearest = Double.parseDouble(exact.toString());
        if (Double.isInfinite(nearest)
                || (nearest == 0 && exact.signum() != 0)
                || (spelledWhole && exact.scale() == 0 && new BigDecimal(nearest).compareTo(exact) != 0)) {
            throw new BadValue("does not fit double");
        }
        return nearest;
    }

    /**
     * The number times ten to the power of {@code places}.
     *
     * @throws ArithmeticException if that is not whole, or is beyond a long
     */
    public long toLong(int places) {
        int power = exponent + places;
        if (!isFinite() || large != null || Math.abs(power) > MAX_LONG_DIGITS) {
            return toBigDecimal().scaleByPowerOfTen(places).longValueExact();
        }
        long signed = negative ? -digits : digits;
        if (power >= 0) {
            return Math.multiplyExact(signed, Values.powerOfTen(power));
        } else if (signed % Values.powerOfTen(-power) != 0) {
            throw new ArithmeticException("not whole");
        }
        return signed / Values.powerOfTen(-power);
    }

    /** The exact value, or an {@link ArithmeticException} if it is not finite. */
    public BigDecimal toBigDecimal() {
        if (!isFinite()) {
            throw new ArithmeticException("not finite");
        }
        return large != null ? large : BigDecimal.valueOf(negative ? -digits : digits, -exponent);
    }

    private boolean readExponent(char[] chars, int from, int end) {
        if ((chars[from] != 'e' && chars[from] != 'E') || from + 1 == end) {
            return false;
        }
        char sign = chars[from + 1];
        int first = from + (sign == '-' || sign == '+' ? 2 : 1);
        int power = 0;
        for (int at = first; at < end; at++) {
            if (!Cells.isDigit(chars[at])) {
                return false;
            }
            power = power * 10 + chars[at] - '0';
        }
        exponent += sign == '-' ? -power : power;
        return end > first && end - first <= 3;
    }

    /** Long numbers, grouped thousands, a plus or a typographic minus, NaN and the infinities. */
    private boolean readSlowly(String cell) {
        String text = cell.replace('\u2212', '-');
        Matcher special = NOT_FINITE.matcher(text);
        if (special.matches()) {
            double sign = special.group(1).equals("-") ? -1 : 1;
            notFinite = special.group(2) != null ? Double.NaN : sign * Double.POSITIVE_INFINITY;
            return true;
        }
        if (text.length() > FormatLimits.MAX_NUMBER_CHARS || mark.leavesUndecided(text)) {
            return false;
        }
        // Where commas rule, a point that cannot group thousands is still a decimal point, as in 6.85E7.
        boolean comma = mark.isComma()
                ? text.contains(",") || WITH_COMMA.matcher(text).matches()
                : mark == DecimalMark.UNDECIDED && !WITH_POINT.matcher(text).matches();
        if (!(comma ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
            return false;
        }
        String plain = (comma ? text.replace(".", "").replace(',', '.') : text).replaceAll("[^-+.eE0-9]", "");
        spelledWhole = plain.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E');
        large = new BigDecimal(plain);
        return true;
    }

    private static Pattern spelling(String mark, String grouping) {
        String grouped = "[1-9]\\d{0,2}([" + grouping + " '\u00a0\u202f\u2019])\\d{3}(?:\\1\\d{3})*";
        return Pattern.compile(
                "[-+]?(?:(?:" + grouped + "|\\d+)(?:" + mark + "\\d*)?|" + mark + "\\d+)(?:[eE][-+]?\\d{1,3})?");
    }
}
