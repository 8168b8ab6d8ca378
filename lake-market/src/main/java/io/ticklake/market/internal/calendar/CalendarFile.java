package io.ticklake.market.internal.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.calendar.RuleCalendar.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a calendar's text. Each line is a setting or a rule, of the form {@code LEFT = RIGHT}, and {@code #} starts a comment. */
public final class CalendarFile {
    private static final int MAX_BYTES = 8 << 20;
    private static final Pattern YEARS = Pattern.compile("(\\d{4})(?: ?- ?(\\d{4}))?");

    private final List<Rule> rules = new ArrayList<>();
    private @Nullable Session session;
    private boolean followsTable;
    private @Nullable LocalDate firstDate;
    private @Nullable LocalDate lastDate;

    private CalendarFile() {}

    public static RuleCalendar read(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] bytes = input.readNBytes(MAX_BYTES + 1);
            String text = new String(bytes, UTF_8);
            if (bytes.length > MAX_BYTES || text.indexOf(0) >= 0) {
                throw new InvalidInputException(file + " is no calendar, which is UTF-8 text of at most 8 MiB");
            }
            return parse(String.valueOf(file.getFileName()), text);
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read the calendar " + file + ": " + e, e);
        }
    }

    public static RuleCalendar parse(String name, String text) {
        CalendarFile file = new CalendarFile();
        List<String> lines = text.replace("\uFEFF", "").lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                file.take(
                        i + 1,
                        lines.get(i).split("#", -1)[0].replaceAll("\\h+", " ").strip());
            } catch (InvalidInputException | DateTimeException e) {
                throw problem(name, i + 1, e);
            }
        }
        return file.toCalendar(name);
    }

    static InvalidInputException problem(String calendar, int line, RuntimeException cause) {
        return new InvalidInputException(
                "Line " + line + " of the calendar " + calendar + ": " + cause.getMessage(), cause);
    }

    private void take(int number, String line) {
        if (line.isEmpty()) {
            return;
        }
        String[] sides = line.split(" ?= ?", -1);
        if (sides.length != 2 || sides[0].isEmpty()) {
            throw new InvalidInputException(
                    "A line has one = between its two sides, as in 'Mon-Fri = 09:30-16:00' or '2025-12-25 = closed'");
        }
        switch (sides[0].toLowerCase(Locale.ROOT)) {
            case "base" -> startFrom(BuiltInCalendars.named(sides[1]));
            case "session" -> setSession(sides[1]);
            case "years" -> setYears(sides[1]);
            default -> rules.add(new Rule(number, Days.parse(sides[0]), Change.parse(sides[1])));
        }
    }

    private void startFrom(RuleCalendar base) {
        if (session != null || firstDate != null || !rules.isEmpty()) {
            throw new InvalidInputException("The base comes before all other lines");
        }
        rules.addAll(base.rules());
        session = base.session();
        followsTable = base.followsTable();
        firstDate = base.firstDate();
        lastDate = base.lastDate();
    }

    private void setSession(String text) {
        followsTable = text.equalsIgnoreCase("table");
        session = followsTable ? Session.UTC : Session.of(text);
    }

    private void setYears(String text) {
        Matcher years = YEARS.matcher(text);
        if (!years.matches() || text.substring(text.length() - 4).compareTo(years.group(1)) < 0) {
            throw new InvalidInputException("'" + text + "' are not years; write them as 2025 or 2020-2027");
        }
        firstDate = LocalDate.of(Integer.parseInt(years.group(1)), 1, 1);
        lastDate = LocalDate.of(Integer.parseInt(years.group(years.group(2) == null ? 1 : 2)), 12, 31);
    }

    private RuleCalendar toCalendar(String name) {
        if (session == null || firstDate == null || lastDate == null || rules.isEmpty()) {
            throw new InvalidInputException("The calendar " + name + " lacks a line such as '"
                    + (session == null
                            ? "session = America/New_York"
                            : firstDate == null ? "years = 2020-2027" : "Mon-Fri = 09:30-16:00")
                    + "'");
        }
        RuleCalendar calendar = new RuleCalendar(name, session, followsTable, firstDate, lastDate, List.copyOf(rules));
        if (!followsTable) {
            // Hours that do not fit the session are reported now, and not first on a date that has them.
            rules.forEach(rule -> calendar.apply(rule, calendar.firstDate(), List.of()));
        }
        return calendar;
    }
}
