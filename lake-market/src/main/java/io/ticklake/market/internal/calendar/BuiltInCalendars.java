package io.ticklake.market.internal.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The calendars whose files are in this module's jar. Each is read once. */
public final class BuiltInCalendars {
    public static final List<String> NAMES = List.of("XNYS", "XLON", "XHKG", "CME", "24/5", "24/7");

    private static final Map<String, RuleCalendar> READ = new ConcurrentHashMap<>();

    private BuiltInCalendars() {}

    public static RuleCalendar named(String name) {
        String spelled = name.strip().toUpperCase(Locale.ROOT);
        if (!NAMES.contains(spelled)) {
            throw new InvalidInputException(
                    "There is no calendar '" + name + "'; the built-in ones are " + String.join(", ", NAMES));
        }
        return READ.computeIfAbsent(spelled, BuiltInCalendars::read);
    }

    private static RuleCalendar read(String name) {
        String file = name.replace('/', '-') + ".calendar";
        try (InputStream text = requireNonNull(BuiltInCalendars.class.getResourceAsStream(file), file)) {
            return CalendarFile.parse(name, new String(text.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
