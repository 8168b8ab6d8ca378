package io.ticklake.market.internal.calendar;

import io.ticklake.error.InvalidInputException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The left side of a rule: the dates that it names, as in {@code 3rd Mon Jan} or {@code Fri Jul 3 from 2022}. A date must fit one
 * term of each kind that is there.
 */
final class Days {
    private static final String WEEKDAY = namesOf(DayOfWeek.values());
    private static final String ISO_DATE = "(\\d{4}-\\d\\d-\\d\\d)";
    private static final String YEAR_OR_DATE = "(\\d{4}(?:-\\d\\d-\\d\\d)?)";

    private enum Kind {
        DATE,
        WEEKDAY,
        WEEK_OF_MONTH,
        FROM,
        BEFORE
    }

    /** One way to write a term, and how its groups become a test. */
    private record Spelling(Kind kind, Pattern pattern, Function<MatchResult, Predicate<LocalDate>> test) {
        Spelling(Kind kind, String regex, Function<MatchResult, Predicate<LocalDate>> test) {
            this(kind, Pattern.compile("(?:" + regex + ")(?:[, ]+|$)", Pattern.CASE_INSENSITIVE), test);
        }
    }

    private static final List<Spelling> SPELLINGS = List.of(
            new Spelling(Kind.DATE, ISO_DATE + "(?:\\.\\." + ISO_DATE + ")?", Days::dates),
            new Spelling(Kind.DATE, namesOf(Month.values()) + "(?: (\\d\\d?)(?:-(\\d\\d?))?)?", Days::daysOfMonth),
            new Spelling(Kind.DATE, "Easter([-+]\\d\\d?)?", Days::nearEaster),
            new Spelling(Kind.WEEKDAY, WEEKDAY + "(?:-" + WEEKDAY + ")?", Days::weekdays),
            new Spelling(Kind.WEEK_OF_MONTH, "1st|2nd|3rd|4th|5th", Days::weekOfMonth),
            new Spelling(Kind.WEEK_OF_MONTH, "last", term -> date -> date.getDayOfMonth() > date.lengthOfMonth() - 7),
            new Spelling(Kind.FROM, "from " + YEAR_OR_DATE, term -> before(term).negate()),
            new Spelling(Kind.BEFORE, "before " + YEAR_OR_DATE, Days::before));

    /** For each kind, its terms. */
    private final List<List<Predicate<LocalDate>>> terms;

    private Days(List<List<Predicate<LocalDate>>> terms) {
        this.terms = terms;
    }

    static Days parse(String text) {
        Map<Kind, List<Predicate<LocalDate>>> terms = new EnumMap<>(Kind.class);
        for (int start = 0; start < text.length(); ) {
            start = readTerm(text, start, terms);
        }
        if (terms.containsKey(Kind.WEEK_OF_MONTH) && !terms.containsKey(Kind.WEEKDAY)) {
            throw new InvalidInputException(
                    "'" + text + "' counts a weekday and names none; write it as '3rd Mon Jan'");
        }
        return new Days(List.copyOf(terms.values()));
    }

    boolean include(LocalDate date) {
        for (List<Predicate<LocalDate>> ofKind : terms) {
            if (!fitsAny(ofKind, date)) {
                return false;
            }
        }
        return true;
    }

    private static boolean fitsAny(List<Predicate<LocalDate>> terms, LocalDate date) {
        for (Predicate<LocalDate> term : terms) {
            if (term.test(date)) {
                return true;
            }
        }
        return false;
    }

    /** Adds the term that starts at an index, and returns where the next does. */
    private static int readTerm(String text, int start, Map<Kind, List<Predicate<LocalDate>>> terms) {
        for (Spelling spelling : SPELLINGS) {
            Matcher term = spelling.pattern.matcher(text).region(start, text.length());
            if (term.lookingAt()) {
                terms.computeIfAbsent(spelling.kind, kind -> new ArrayList<>()).add(spelling.test.apply(term));
                return term.end();
            }
        }
        throw new InvalidInputException("'" + text.substring(start).split(" ", 2)[0]
                + "' names no days; write them as Mon-Fri, Dec 25, 3rd Mon Jan, Easter-2, 2025-01-09 or from 2022");
    }

    private static Predicate<LocalDate> dates(MatchResult term) {
        LocalDate first = LocalDate.parse(term.group(1));
        LocalDate last = LocalDate.parse(endOf(term, 1));
        requireInOrder(term, !last.isBefore(first));
        return date -> !date.isBefore(first) && !date.isAfter(last);
    }

    private static Predicate<LocalDate> daysOfMonth(MatchResult term) {
        Month month = named(Month.values(), term.group(1));
        if (term.group(2) == null) {
            return date -> date.getMonth() == month;
        }
        int first = MonthDay.of(month, Integer.parseInt(term.group(2))).getDayOfMonth();
        int last = MonthDay.of(month, Integer.parseInt(endOf(term, 2))).getDayOfMonth();
        requireInOrder(term, first <= last);
        return date -> date.getMonth() == month && date.getDayOfMonth() >= first && date.getDayOfMonth() <= last;
    }

    private static Predicate<LocalDate> nearEaster(MatchResult term) {
        int offset = term.group(1) == null ? 0 : Integer.parseInt(term.group(1));
        return date -> {
            LocalDate sunday = date.minusDays(offset);
            return sunday.equals(easter(sunday.getYear()));
        };
    }

    /** A range may run over the week's end, as Sun-Thu does. */
    private static Predicate<LocalDate> weekdays(MatchResult term) {
        int first = named(DayOfWeek.values(), term.group(1)).getValue();
        int further = Math.floorMod(named(DayOfWeek.values(), endOf(term, 1)).getValue() - first, 7);
        return date -> Math.floorMod(date.getDayOfWeek().getValue() - first, 7) <= further;
    }

    private static Predicate<LocalDate> weekOfMonth(MatchResult term) {
        int week = term.group().charAt(0) - '0';
        return date -> (date.getDayOfMonth() + 6) / 7 == week;
    }

    private static Predicate<LocalDate> before(MatchResult term) {
        LocalDate end = LocalDate.parse(term.group(1).contains("-") ? term.group(1) : term.group(1) + "-01-01");
        return date -> date.isBefore(end);
    }

    /** Easter Sunday of the Western churches: the Sunday after the paschal full moon, by the Gregorian rules. */
    private static LocalDate easter(int year) {
        int century = year / 100;
        int cycle = year % 19;
        int moon = (19 * cycle + 15 + century - century / 4 - (8 * century + 13) / 25) % 30;
        LocalDate fullMoon =
                LocalDate.of(year, 3, 21).plusDays(moon == 29 || (moon == 28 && cycle > 10) ? moon - 1 : moon);
        return fullMoon.plusDays(7 - fullMoon.getDayOfWeek().getValue() % 7);
    }

    /** The end of the range that starts in a group. That is its start if it has no other. */
    private static String endOf(MatchResult term, int group) {
        return term.group(term.group(group + 1) == null ? group : group + 1);
    }

    private static void requireInOrder(MatchResult range, boolean inOrder) {
        if (!inOrder) {
            throw new InvalidInputException("'" + range.group().strip() + "' ends before it starts");
        }
    }

    /** A group that matches each name, whole or by its first three letters. */
    private static String namesOf(Enum<?>[] values) {
        return Arrays.stream(values)
                .map(value -> value.name() + "|" + value.name().substring(0, 3))
                .collect(Collectors.joining("|", "(", ")"));
    }

    private static <E extends Enum<E>> E named(E[] values, String name) {
        return Arrays.stream(values)
                .filter(value -> value.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow();
    }
}
