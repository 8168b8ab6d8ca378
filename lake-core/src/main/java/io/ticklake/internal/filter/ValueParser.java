package io.ticklake.internal.filter;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.Expression.Literal;
import io.ticklake.internal.filter.Expression.Numeral;
import io.ticklake.internal.filter.FilterLexer.Kind;
import io.ticklake.internal.filter.FilterLexer.Token;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values and types that an expression spells out.
 *
 * <pre>
 * value = [sign] (number | NaN | Infinity) | 'text' | TRUE | FALSE | NULL | X'hex'
 *       | (DATE | TIMESTAMP | TIME | INTERVAL) 'text'
 * type  = word [ "(" number [ "," number ] ")" ]
 * </pre>
 */
final class ValueParser {
    private static final Map<String, String> SQL_TYPES = Map.of(
            "bool", "boolean",
            "tinyint", "int8",
            "smallint", "int16",
            "int", "int32",
            "integer", "int32",
            "bigint", "int64",
            "real", "float",
            "varchar", "string",
            "text", "string",
            "timestamp", "timestamp_us");

    private final Tokens tokens;

    ValueParser(Tokens tokens) {
        this.tokens = tokens;
    }

    static boolean isNumber(Token token) {
        return token.kind() == Kind.NUMBER || token.is("NaN") || token.is("Infinity");
    }

    /** The value that starts at the current token, or null if none does. */
    @Nullable
    Expression value() {
        Token first = tokens.current();
        if (first.kind() == Kind.STRING) {
            return new Literal(tokens.advance().text());
        } else if (first.is("TRUE") || first.is("FALSE")) {
            return new Literal(tokens.advance().is("TRUE"));
        } else if (tokens.accept("NULL")) {
            return new Expression.Null();
        } else if (isNumber(first) || ((first.is("-") || first.is("+")) && isNumber(tokens.following()))) {
            return number();
        } else if (first.is("INTERVAL") && tokens.following().kind() == Kind.NUMBER) {
            throw tokens.error(tokens.following(), "a length of time goes in single quotes, as in INTERVAL '5s'");
        } else if (first.kind() != Kind.WORD || tokens.following().kind() != Kind.STRING) {
            return null;
        }
        return switch (first.text().toUpperCase(Locale.ROOT)) {
            case "DATE", "TIMESTAMP" -> typed("a date or time such as '2025-03-14T13:30:00Z'", Literals::parseTime);
            case "TIME" -> typed("a time of day such as '09:30'", Spans::parseTimeOfDay);
            case "INTERVAL" ->
                typed("a length of time such as '5s', in ns, us, ms, s, m, h or d", Spans::parseDuration);
            case "X" ->
                typed(
                        "pairs of hexadecimal digits in quotes",
                        hex -> Key.of(HexFormat.of().parseHex(hex)));
            default -> null;
        };
    }

    ColumnType type() {
        Token first = tokens.current();
        String name = tokens.convert(Kind.WORD, "a type", word -> word.toLowerCase(Locale.ROOT));
        if (tokens.accept("(")) {
            int precision = tokens.convert(Kind.NUMBER, "a precision", Integer::valueOf);
            int scale = tokens.accept(",") ? tokens.convert(Kind.NUMBER, "a scale", Integer::valueOf) : 0;
            tokens.require(")");
            name += "(" + precision + "," + scale + ")";
        }
        try {
            return ColumnType.parse(SQL_TYPES.getOrDefault(name, name));
        } catch (InvalidInputException e) {
            throw tokens.error(first, String.valueOf(e.getMessage()));
        }
    }

    private Literal typed(String wanted, Function<String, Object> conversion) {
        tokens.advance();
        return new Literal(tokens.convert(Kind.STRING, wanted, conversion));
    }

    private Expression number() {
        String sign = !isNumber(tokens.current()) && tokens.advance().is("-") ? "-" : "";
        if (tokens.accept("NaN")) {
            return new Literal(Double.NaN);
        } else if (tokens.accept("Infinity")) {
            return new Literal(Double.valueOf(sign + "Infinity"));
        } else if (tokens.current().text().length() > FormatLimits.MAX_NUMBER_CHARS) {
            throw tokens.error(
                    tokens.current(), "a number has at most " + FormatLimits.MAX_NUMBER_CHARS + " characters");
        }
        return tokens.convert(Kind.NUMBER, "a value with a smaller exponent", digits -> new Numeral(sign + digits));
    }
}
