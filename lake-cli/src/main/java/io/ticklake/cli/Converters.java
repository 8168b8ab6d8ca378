package io.ticklake.cli;

import static java.util.Objects.requireNonNull;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Layout;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.Session;
import io.ticklake.TradingCalendar;
import io.ticklake.Tuning;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.Workload;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.filter.Literals;
import io.ticklake.market.Dividends;
import io.ticklake.store.internal.Locations;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Option values as the library's types. What the library refuses here is bad usage. */
final class Converters {
    private static final Pattern BYTES = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d+)?) ?([kmgt]?)(?:i?b)?");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ns|us|ms|s|m|h|d|w)|0");
    private static final Pattern MONTHS = Pattern.compile("(\\d{1,9})mo");
    private static final Map<String, ChronoUnit> UNITS = Map.ofEntries(
            Map.entry("ns", ChronoUnit.NANOS),
            Map.entry("us", ChronoUnit.MICROS),
            Map.entry("ms", ChronoUnit.MILLIS),
            Map.entry("s", ChronoUnit.SECONDS),
            Map.entry("m", ChronoUnit.MINUTES),
            Map.entry("h", ChronoUnit.HOURS),
            Map.entry("d", ChronoUnit.DAYS),
            Map.entry("w", ChronoUnit.WEEKS));

    /** A size, written as 256m or 2g. */
    record Bytes(long value) {}

    /** A duration that may have a sign. */
    record Offset(Duration value) {}

    /** Bars of a duration, or of months, which are written as 3mo. */
    record BarLength(Bars bars) {}

    /** An Instant, or a LocalDate that stands for the start of its session. */
    record Time(Object value) {
        /** A date counts from midnight UTC here. */
        Instant instant() {
            return instant(Session.UTC);
        }

        Instant instant(Session session) {
            return value instanceof LocalDate date ? session.start(date) : (Instant) value;
        }
    }

    private Converters() {}

    static void register(CommandLine command) {
        add(command, Bytes.class, Converters::bytes);
        add(command, Time.class, text -> new Time(Literals.parseTime(text)));
        add(command, Duration.class, Converters::duration);
        add(command, Offset.class, Converters::offset);
        add(command, BarLength.class, Converters::barLength);
        add(command, ComputedColumn.class, ComputedColumn::parse);
        add(command, Path.class, text -> Locations.localPath(text, "It"));
        add(command, TableRef.class, TableRef::parse);
        add(command, Filter.class, Filter::parse);
        add(command, ColumnType.class, ColumnType::parse);
        add(command, Layout.class, Layout::parse);
        add(command, Tuning.class, Tuning::parse);
        add(command, OnDuplicate.class, OnDuplicate::parse);
        add(command, Dividends.class, text -> EnumNames.parse(Dividends.class, "way to count dividends", text));
        add(command, Partitioning.class, Partitioning::parse);
        add(command, Session.class, Session::of);
        add(command, ZoneId.class, Converters::zone);
        add(command, Bars.Hours.class, Bars.Hours::parse);
        add(command, TradingCalendar.class, CalendarOption::parse);
        add(command, LocalDate.class, Converters::date);
        add(command, Workload.class, Workload::named);
    }

    private static LocalDate date(String text) {
        if (Literals.parseTime(text) instanceof LocalDate date) {
            return date;
        }
        throw new InvalidInputException("'" + text + "' is not a date; write it as 2025-03-10");
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new InvalidInputException("'" + text + "' is not a zone such as America/New_York, UTC or -05:00", e);
        }
    }

    private static <T> void add(CommandLine command, Class<T> type, Function<String, T> parser) {
        command.registerConverter(type, text -> {
            try {
                return parser.apply(text);
            } catch (InvalidInputException e) {
                throw new TypeConversionException(e.getMessage());
            }
        });
    }

    private static Bytes bytes(String text) {
        Matcher size = BYTES.matcher(text.strip());
        if (!size.matches()) {
            throw new InvalidInputException("'" + text + "' is not a size; write it as 256m or 2g");
        }
        int power =
                size.group(2).isEmpty() ? 0 : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        return new Bytes((long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
    }

    private static Offset offset(String text) {
        Duration size = duration(text.strip().replaceFirst("^[-+]", ""));
        return new Offset(text.strip().startsWith("-") ? size.negated() : size);
    }

    private static BarLength barLength(String text) {
        Matcher months = MONTHS.matcher(text.strip());
        if (months.matches()) {
            return new BarLength(Bars.every(Period.ofMonths(Integer.parseInt(months.group(1)))));
        } else if (!DURATION.matcher(text.strip()).matches()) {
            throw new InvalidInputException(
                    "'" + text + "' is not a bar's length; write it as 30s, 5m, 1h, 1d, 1w or 3mo");
        }
        return new BarLength(Bars.every(duration(text)));
    }

    private static Duration duration(String text) {
        Matcher span = DURATION.matcher(text.strip());
        if (!span.matches()) {
            throw new InvalidInputException("'" + text + "' is not a duration; write it as 500us, 30s, 15m, 12h or 7d");
        }
        return span.group(1) == null
                ? Duration.ZERO
                : requireNonNull(UNITS.get(span.group(2))).getDuration().multipliedBy(Long.parseLong(span.group(1)));
    }
}
