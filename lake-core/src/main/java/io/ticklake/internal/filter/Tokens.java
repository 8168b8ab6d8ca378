package io.ticklake.internal.filter;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Allowance;
import io.ticklake.internal.filter.FilterLexer.Kind;
import io.ticklake.internal.filter.FilterLexer.Token;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parser's place in the text: the current token, and a look at the one after it. */
final class Tokens {
    /** Roughly what a token takes on the heap until its expression is bound. */
    private static final int TOKEN_BYTES = 128;

    private final FilterLexer lexer;
    private final Allowance allowance;
    private Token current;
    private @Nullable Token following;

    /** The subject is what errors call the text: a filter or an expression. */
    Tokens(String text, String subject) {
        lexer = new FilterLexer(text, subject);
        allowance = new Allowance("The " + subject);
        current = lexer.next();
    }

    Token current() {
        return current;
    }

    Token following() {
        if (following == null) {
            following = lexer.next();
        }
        return following;
    }

    /** Returns the current token, and moves past it. */
    Token advance() {
        Token passed = current;
        allowance.take(TOKEN_BYTES + 2L * passed.text().length());
        current = following();
        following = null;
        return passed;
    }

    boolean accept(String spelling) {
        boolean found = current.is(spelling);
        if (found) {
            advance();
        }
        return found;
    }

    void require(String spelling) {
        if (!accept(spelling)) {
            throw expected(spelling);
        }
    }

    /** Converts the current token and moves past it; if the conversion refuses it, says what was wanted. */
    <T> T convert(Kind kind, String wanted, Function<String, T> conversion) {
        if (current.kind() != kind) {
            throw expected(wanted);
        }
        T value;
        try {
            value = conversion.apply(current.text());
        } catch (IllegalArgumentException | ArithmeticException | InvalidInputException e) {
            throw expected(wanted);
        }
        advance();
        return value;
    }

    InvalidInputException expected(String wanted) {
        String found = current.kind() == Kind.END ? "the end" : "'" + current.text() + "'";
        return error(current, "expected " + wanted + ", found " + found);
    }

    InvalidInputException error(Token at, String problem) {
        return lexer.error(at.position(), problem);
    }
}
