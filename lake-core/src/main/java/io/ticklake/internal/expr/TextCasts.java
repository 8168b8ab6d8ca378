package io.ticklake.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.EntryMemo;
import io.ticklake.internal.filter.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Casts from and to text. Both remember their results, so that a value that repeats is converted once. */
final class TextCasts {
    private static final int REMEMBERED = 256;

    private TextCasts() {}

    /** Floating-point numbers and timestamps have no one spelling that other engines share. */
    static boolean canPrint(ColumnType type) {
        return !type.isFloatingPoint() && !type.isTimestamp() && !type.equals(ColumnType.BINARY);
    }

    static Program.Loop printing(Register in, Texts texts) {
        long[] lows = new long[REMEMBERED];
        long[] highs = new long[REMEMBERED];
        int[] ids = new int[REMEMBERED];
        Arrays.fill(ids, EntryMemo.UNSET);
        texts.register(newId -> Arrays.fill(ids, EntryMemo.UNSET));
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                if (out.states[i] != 0) {
                    continue;
                }
                int slot = (int) in.values[i] & (REMEMBERED - 1);
                if (ids[slot] == EntryMemo.UNSET || lows[slot] != in.values[i] || highs[slot] != in.high(i)) {
                    byte[] text = print(in, i).getBytes(UTF_8);
                    ids[slot] = texts.pool.intern(text, 0, text.length);
                    lows[slot] = in.values[i];
                    highs[slot] = in.high(i);
                }
                out.values[i] = ids[slot];
            }
        };
    }

    static Program.Loop parsing(Register in, ColumnType to, Session session) {
        return new Parsing(in, new Register(to, false, 1, in.texts, List.of()), session);
    }

    private static String print(Register in, int row) {
        return in.type.isNumeric()
                ? new BigDecimal(in.unscaled(row), in.type.scale()).toPlainString()
                : String.valueOf(in.literal(row));
    }

    private static final class Parsing implements Program.Loop {
        private final Register in;
        private final Register parsed;
        private final Session session;

        /** For each entry of the pool, its state and its value. */
        private final EntryMemo states = new EntryMemo();

        private long[] lows = {};
        private long[] highs = {};

        Parsing(Register in, Register parsed, Session session) {
            this.in = in;
            this.parsed = parsed;
            this.session = session;
        }

        @Override
        public void run(Register out, int count) {
            int[] known = states.over(in.texts);
            if (lows.length < known.length) {
                lows = Arrays.copyOf(lows, known.length);
                highs = Arrays.copyOf(highs, known.length);
            }
            for (int i = 0; i < count; i++) {
                if (out.states[i] != 0) {
                    continue;
                }
                int id = (int) in.values[i];
                if (known[id] == EntryMemo.UNSET) {
                    known[id] = tryParse(in.texts.stringOf(id).strip());
                    lows[id] = parsed.values[0];
                    highs[id] = parsed.high(0);
                }
                out.states[i] = (byte) known[id];
                out.values[i] = lows[id];
                if (out.wide) {
                    out.highs[i] = highs[id];
                }
            }
        }

        private byte tryParse(String text) {
            parsed.states[0] = 0;
            try {
                if (text.length() > FormatLimits.MAX_NUMBER_CHARS) {
                    return Register.FAILED;
                } else if (parsed.type.isFloatingPoint()) {
                    parsed.values[0] = Register.bits(floating(text));
                } else {
                    parsed.setExact(0, exact(text));
                }
                return parsed.states[0];
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException | InvalidInputException e) {
                return Register.FAILED;
            }
        }

        private double floating(String text) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "nan" -> Double.NaN;
                case "inf", "infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                default -> {
                    BigDecimal number = new BigDecimal(text);
                    yield parsed.type.equals(ColumnType.FLOAT) ? number.floatValue() : number.doubleValue();
                }
            };
        }

        private BigInteger exact(String text) {
            ColumnType type = parsed.type;
            if (type.isNumeric()) {
                return rounded(new BigDecimal(text).scaleByPowerOfTen(type.scale()));
            } else if (type.equals(ColumnType.BOOLEAN)) {
                return switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "yes", "y", "1" -> BigInteger.ONE;
                    case "false", "f", "no", "n", "0" -> BigInteger.ZERO;
                    default -> throw new IllegalArgumentException(text);
                };
            }
            Object time = Literals.parseTime(text);
            if (type.equals(ColumnType.DATE)) {
                LocalDate date = time instanceof Instant instant ? session.dateOf(instant) : (LocalDate) time;
                return BigInteger.valueOf(date.toEpochDay());
            }
            Instant instant = time instanceof LocalDate date ? session.start(date) : (Instant) time;
            return Times.toUnits(instant, type).setScale(0, RoundingMode.FLOOR).toBigInteger();
        }

        /** Rounds to a whole number, without ever expanding a huge exponent. */
        private static BigInteger rounded(BigDecimal number) {
            long wholeDigits = (long) number.precision() - number.scale();
            if (number.signum() == 0 || wholeDigits < 0) {
                return BigInteger.ZERO;
            } else if (wholeDigits > Types.MAX_PRECISION) {
                throw new ArithmeticException("Too many digits");
            }
            return number.setScale(0, RoundingMode.HALF_UP).toBigInteger();
        }
    }
}
