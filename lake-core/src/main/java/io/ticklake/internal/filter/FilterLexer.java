package io.ticklake.internal.filter;

import io.ticklake.error.InvalidInputException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts the text of a filter or formula into tokens, one at a time, and words the errors that point into it. */
final class FilterLexer {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SIGN,
        END
    }

    record Token(Kind kind, String text, int position) {
        /** Whether this is the keyword or sign. */
        boolean is(String spelling) {
            return (kind == Kind.WORD || kind == Kind.SIGN) && text.equalsIgnoreCase(spelling);
        }

        boolean isName() {
            return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !KEYWORDS.contains(text.toUpperCase(Locale.ROOT)));
        }
    }

    private static final Set<String> KEYWORDS =
            Set.of("AND", "OR", "NOT", "IN", "IS", "NULL", "BETWEEN", "TRUE", "FALSE", "NAN", "INFINITY");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");
    private static final Pattern NUMBER = Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern SIGN = Pattern.compile("<=|>=|<>|!=|==|<<|>>|//|::|[-+*/%&|=<>(),]");
    private static final Pattern BARE_DATE = Pattern.compile("\\d{4}-\\d\\d?-\\d");
    private static final int CONTEXT_CHARS = 60;

    private final String text;
    private final String subject;
    private int position;

    FilterLexer(String text, String subject) {
        this.subject = subject;
        this.text = text;
    }

    /** A column name as filter text, quoted if it has to be. */
    static String quoteName(String name) {
        boolean bare = WORD.matcher(name).matches() && new Token(Kind.WORD, name, 0).isName();
        return bare ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    Token next() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || Character.isSpaceChar(text.charAt(position)))) {
            position++;
        }
        if (position == text.length()) {
            return new Token(Kind.END, "", position);
        }
        refuseLookalikes();
        return switch (text.charAt(position)) {
            case '\'' -> quoted(Kind.STRING);
            case '"', '`' -> quoted(Kind.QUOTED_NAME);
            default ->
                match(WORD, Kind.WORD)
                        .or(() -> match(NUMBER, Kind.NUMBER))
                        .or(() -> match(SIGN, Kind.SIGN))
                        .orElseThrow(() -> error(
                                position,
                                "unexpected character '" + Character.toString(text.codePointAt(position))
                                        + "'; text goes in plain single quotes"));
        };
    }

    /** An error that shows the text around a position, with a caret under it. */
    InvalidInputException error(int at, String problem) {
        int from = Math.max(0, at - CONTEXT_CHARS);
        String shown = text.substring(from, Math.min(text.length(), at + CONTEXT_CHARS))
                .replaceAll("\\s", " ");
        return new InvalidInputException("Bad " + subject + " at character " + (at + 1) + ": " + problem + "\n  "
                + shown + "\n  " + " ".repeat(at - from) + "^");
    }

    /** Refuses what would read as arithmetic, or fail obscurely, where something else is meant. */
    private void refuseLookalikes() {
        if (Character.isDigit(text.charAt(position))
                && BARE_DATE.matcher(text).region(position, text.length()).lookingAt()) {
            throw error(position, "a date goes in single quotes; to subtract, put spaces around the minus signs");
        } else if (text.startsWith("&&", position) || text.startsWith("||", position)) {
            throw error(position, "unexpected characters; conditions are joined by AND and OR");
        } else if (text.startsWith("--", position)) {
            throw error(
                    position, "there are no comments; to subtract a negative number, put a space between the signs");
        }
    }

    private Optional<Token> match(Pattern pattern, Kind kind) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(new Token(kind, matcher.group(), matcher.start()));
    }

    /** Reads up to the closing quote; a doubled quote stands for itself. */
    private Token quoted(Kind kind) {
        int start = position;
        String quote = text.substring(start, start + 1);
        int close = text.indexOf(quote, start + 1);
        while (close >= 0 && text.startsWith(quote, close + 1)) {
            close = text.indexOf(quote, close + 2);
        }
        if (close < 0) {
            throw error(start, "this quote is never closed");
        }
        position = close + 1;
        return new Token(kind, text.substring(start + 1, close).replace(quote + quote, quote), start);
    }
}
