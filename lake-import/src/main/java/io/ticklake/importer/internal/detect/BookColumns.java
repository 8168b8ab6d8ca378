package io.ticklake.importer.internal.detect;

import io.ticklake.BookEvents;
import io.ticklake.BookEvents.Role;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.expr.Scope;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterParser;
import io.ticklake.internal.filter.FilterTree;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a source's rows change an order book, in the table's names. A preset's book is left out, with a note, where the user's
 * options would make it wrong. The user's own is refused if it does not fit.
 */
final class BookColumns {
    /** In an expression: a text, a quoted name, or a word with the bracket that makes it a function. */
    private static final Pattern TOKEN = Pattern.compile("(?:'[^']*+')++|(?:\"[^\"]*+\")++|[\\p{L}\\p{N}_]++\\(?");

    private final FieldRoles roles;
    private final OtherColumns others;
    private final Sample sample;
    private final Map<Role, String> own;

    BookColumns(FieldRoles roles, OtherColumns others) {
        this.roles = roles;
        this.others = others;
        this.sample = roles.sample;
        this.own = sample.settings.ownOnly().book();
    }

    /** Gives it to a new table. */
    TableSpec applyTo(TableSpec spec) {
        if (sample.settings.book().isEmpty()) {
            return spec;
        }
        try {
            BookEvents book = inTable(spec.bookEvents(), sample.settings.book());
            requireComplete(book.expressions());
            book.expressions().forEach((role, expression) -> requireType(role, expression, spec));
            if (own.isEmpty()) {
                requireVendorsEvents(book, spec);
            }
            return spec.bookEvents(book);
        } catch (InvalidInputException e) {
            if (!own.isEmpty()) {
                throw e;
            }
            sample.notes.add("The table records no order book: " + e.getMessage());
            return spec;
        }
    }

    /** Refuses a table that has another book than the user names. */
    void requireFits(TableSpec table) {
        BookEvents book = table.bookEvents();
        if (!own.isEmpty() && (book == null || !parsed(book).equals(parsed(inTable(book, own))))) {
            throw new InvalidInputException("the table records " + (book == null ? "no" : "another")
                    + " order book, and " + Setting.BOOK + " can change that only for a new table");
        } else if (book != null
                && sample.settings.isOwn(Setting.WHERE)
                && filteredColumn(book, table).isPresent()) {
            sample.notes.add("The table's order book lacks the events that " + Setting.WHERE + " leaves out");
        }
    }

    /** The columns within whose values time must not step back. None for an export, which need not be in time order. */
    List<String> orderedBy(TableSpec table) {
        BookEvents book = table.bookEvents();
        return book == null || sample.facts.isPresent() ? List.of() : bookKey(book, table);
    }

    /** The symbol, and the other columns that tell one book from another. */
    private static List<String> bookKey(BookEvents book, TableSpec table) {
        List<String> key = new ArrayList<>(List.of(table.symbolColumn()));
        key.addAll(table.seriesColumns());
        String venue = book.expressions().get(Role.VENUE);
        if (venue != null) {
            Formula.bind(venue, Scope.of(table)).columns().stream()
                    .filter(column -> !key.contains(column))
                    .forEach(key::add);
        }
        return key;
    }

    private BookEvents inTable(@Nullable BookEvents base, Map<Role, String> given) {
        Map<Role, String> expressions = new EnumMap<>(Role.class);
        if (base != null) {
            expressions.putAll(base.expressions());
        }
        given.forEach((role, text) -> expressions.put(role, renamed(text, own.containsKey(role))));
        return new BookEvents(expressions);
    }

    /** A preset means the file's names. The user may mean the table's, which then come first. */
    private String renamed(String text, boolean usersOwn) {
        Expression expression = FilterParser.parseFormula(text);
        List<String> inTable = new ArrayList<>(sample.settings.formulas().keySet());
        others.all.forEach(other -> inTable.add(other.name()));
        Map<String, String> spellings = new HashMap<>();
        for (String name : expression.columns().toList()) {
            int field = usersOwn && inTable.contains(name) ? -1 : Names.indexOf(sample.names, name);
            others.all.stream()
                    .filter(other -> other.field() == field)
                    .findFirst()
                    .ifPresent(other -> spellings.put(spell(name), spell(other.name())));
        }
        return TOKEN.matcher(expression.toString())
                .replaceAll(token -> Matcher.quoteReplacement(spellings.getOrDefault(token.group(), token.group())));
    }

    private void requireVendorsEvents(BookEvents book, TableSpec spec) {
        boolean vendorsTime = sample.presetOnly().list(Setting.TIME).stream()
                .map(choice -> choice.stream()
                        .map(name -> Names.indexOf(sample.names, name))
                        .toList())
                .filter(fields -> !fields.contains(-1))
                .findFirst()
                .map(roles.time.fields().all()::containsAll)
                .orElse(true);
        if (!vendorsTime) {
            throw new InvalidInputException(Setting.TIME + " gives another time than that of the feed's order");
        }
        Settings users = sample.settings.ownOnly();
        Optional<String> filtered = users.where() == null ? Optional.empty() : filteredColumn(book, spec);
        if (filtered.isPresent()) {
            throw new InvalidInputException(Setting.WHERE + " leaves out events by their '" + filtered.get() + "'");
        }
        for (String computed : users.formulas().keySet()) {
            if (book.columns().stream().anyMatch(computed::equalsIgnoreCase)) {
                throw new InvalidInputException(Setting.WITH + " replaces '" + computed
                        + "'; if the meaning stays, confirm one" + " role, as with "
                        + Setting.BOOK.with("price=" + book.expressions().get(Role.PRICE)));
            }
        }
    }

    /** A column by which the filter takes events out of a book. It may choose whole books, and a range of time. */
    private Optional<String> filteredColumn(BookEvents book, TableSpec table) {
        List<String> harmless = bookKey(book, table);
        harmless.addAll(List.of(table.timeColumn(), TableSpec.DATE));
        return FilterTree.expressionOf(sample.settings.get(Setting.WHERE).orElse(Filter.all()))
                .columns()
                .filter(column -> Names.indexOf(harmless, column) < 0)
                .findFirst();
    }

    private static void requireComplete(Map<Role, String> expressions) {
        for (Role role : List.of(Role.PRICE, Role.SIZE, Role.BID)) {
            if (!expressions.containsKey(role)) {
                throw new InvalidInputException("a book needs " + Setting.BOOK.with(role + "=EXPR"));
            }
        }
    }

    private static void requireType(Role role, String expression, TableSpec spec) {
        String subject = "the book's " + role + ", " + expression + ",";
        ColumnType type;
        try {
            type = Formula.bind(expression, Scope.of(spec)).type();
        } catch (InvalidInputException e) {
            throw new InvalidInputException(subject + " does not fit the table. " + e.getMessage(), e);
        }
        String wanted = switch (role) {
            case ORDER_ID -> type.isInteger() ? null : "an integer";
            case PRICE, SIZE -> type.isNumeric() ? null : "a number";
            case VENUE -> null;
            default -> type.equals(ColumnType.BOOLEAN) ? null : "a condition";
        };
        if (wanted != null) {
            throw new InvalidInputException(
                    subject + " is " + type + " and must be " + wanted + "; " + Setting.TYPE + " sets a column's type");
        }
    }

    private static Map<Role, Expression> parsed(BookEvents book) {
        Map<Role, Expression> parsed = new EnumMap<>(Role.class);
        book.expressions().forEach((role, text) -> parsed.put(role, FilterParser.parseFormula(text)));
        return parsed;
    }

    private static String spell(String column) {
        return new Expression.Name(column).toString();
    }
}
