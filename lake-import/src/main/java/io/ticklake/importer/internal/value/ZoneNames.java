package io.ticklake.importer.internal.value;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the zone that a row names for itself: a region, an offset, or letters such as EDT. Letters are read against the zone
 * that was given for the file, since many stand for several zones. Not thread-safe.
 */
public final class ZoneNames {
    private static final Pattern OFFSET =
            Pattern.compile("(?i)(?:UTC|GMT)?\\s*([-+]?)(\\d{1,2})(?::?([0-5]\\d)|[.,](0+|50?|75))?");
    private static final Set<String> UTC = Set.of("Z", "UTC", "GMT", "UT");

    /** For the letters that markets use for one zone only, a region that has them. */
    private static final Map<String, String> UNAMBIGUOUS = Map.of(
            "ET|EST|EDT", "America/New_York",
            "MST|MDT", "America/Denver",
            "PDT", "America/Los_Angeles",
            "CET|CEST", "Europe/Paris",
            "EET|EEST", "Europe/Athens",
            "JST", "Asia/Tokyo",
            "HKT", "Asia/Hong_Kong",
            "SGT", "Asia/Singapore",
            "KST", "Asia/Seoul",
            "AEST|AEDT", "Australia/Sydney");

    private static final Map<String, String> EXAMPLES = Map.of(
            "IST", "Asia/Kolkata",
            "BST", "Europe/London",
            "CST", "America/Chicago",
            "CDT", "America/Chicago",
            "PST", "America/Los_Angeles");

    /** Which of a zone's offsets a name means. */
    private enum Season {
        ANY,
        STANDARD,
        SUMMER
    }

    private record Named(ZoneId zone, Season season, LocalTimes times) {
        Named(ZoneId zone, Season season) {
            this(zone, season, new LocalTimes(zone.getRules()));
        }
    }

    private final @Nullable ZoneId given;
    private final @Nullable Occurrence repeated;
    private final Map<String, Named> known = new HashMap<>();

    public ZoneNames(@Nullable ZoneId given, @Nullable Occurrence repeated) {
        this.given = given;
        this.repeated = repeated;
    }

    /** The region or offset that a text spells, such as {@code Europe/Paris}, {@code UTC+1}, {@code -5} or {@code 5.5}. */
    public static Optional<ZoneId> parse(String text) {
        Matcher offset = OFFSET.matcher(text);
        try {
            if (!offset.matches()) {
                return UTC.contains(text.toUpperCase(Locale.ROOT))
                        ? Optional.of(ZoneOffset.UTC)
                        : text.contains("/") ? Optional.of(ZoneId.of(text)) : Optional.empty();
            }
            int minutes = Integer.parseInt(offset.group(2)) * 60
                    + Integer.parseInt(requireNonNullElse(offset.group(3), "0"))
                    + (int) (Double.parseDouble("0." + requireNonNullElse(offset.group(4), "0")) * 60);
            return Optional.of(
                    ZoneOffset.ofTotalSeconds(minutes * (offset.group(1).equals("-") ? -60 : 60)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** The offset, in seconds, that a name has at a wall-clock second. */
    int offsetAt(String name, long localSecond) {
        Named named = known.computeIfAbsent(name, this::resolve);
        ZoneOffsetTransition change = named.times.changeAt(localSecond);
        if (change != null && change.isGap()) {
            throw LocalTimes.skipped(named.zone);
        } else if (change != null && named.season == Season.ANY && repeated == null) {
            throw new BadValue(
                    "occurs twice in " + named.zone + "; give --repeated-hour first or --repeated-hour second");
        }
        boolean first = named.season == Season.ANY ? repeated == Occurrence.FIRST : named.season == Season.SUMMER;
        int offset = change == null
                ? named.times.offsetSeconds()
                : (first ? change.getOffsetBefore() : change.getOffsetAfter()).getTotalSeconds();
        if (named.season != Season.ANY) {
            requireSeason(name, named, Instant.ofEpochSecond(localSecond - offset));
        }
        return offset;
    }

    /** Some write EST all year for New York's time, and others mean five hours behind UTC. */
    private static void requireSeason(String name, Named named, Instant time) {
        ZoneRules rules = named.zone.getRules();
        if (rules.isDaylightSavings(time) != (named.season == Season.SUMMER)) {
            throw new BadValue("says " + name + ", which " + named.zone + " did not have then; give --zone "
                    + rules.getStandardOffset(time) + " if it means standard time, or else --zone " + named.zone
                    + " and a --time-format pattern with '" + name + "' in quotes");
        }
    }

    private Named resolve(String name) {
        Optional<ZoneId> spelled = parse(name);
        if (spelled.isPresent()) {
            return new Named(spelled.get(), Season.ANY);
        }
        Optional<Named> inGiven = Optional.ofNullable(given).flatMap(zone -> lettersIn(zone, name));
        return inGiven.or(() -> UNAMBIGUOUS.entrySet().stream()
                        .filter(entry -> name.matches(entry.getKey()))
                        .findFirst()
                        .flatMap(entry -> lettersIn(ZoneId.of(entry.getValue()), name))
                        .map(this::fixedIfGiven))
                .orElseThrow(() -> new BadValue("has the zone " + name + ", which "
                        + (given == null ? "may stand for several" : given + " does not have")
                        + "; give the region that it means, such as --zone "
                        + EXAMPLES.getOrDefault(name, "Europe/London")));
    }

    /** Under a fixed offset that is their standard one, letters such as EST hold all year. */
    private Named fixedIfGiven(Named named) {
        boolean fixed = named.season == Season.STANDARD
                && given instanceof ZoneOffset offset
                && offset.getTotalSeconds() * 1000
                        == TimeZone.getTimeZone(named.zone).getRawOffset();
        return fixed ? new Named(requireNonNull(given), Season.ANY) : named;
    }

    private static Optional<Named> lettersIn(ZoneId zone, String letters) {
        TimeZone names = TimeZone.getTimeZone(zone);
        String standard = names.getDisplayName(false, TimeZone.SHORT, Locale.US);
        if (letters.equals(standard)) {
            return Optional.of(new Named(zone, Season.STANDARD));
        } else if (letters.equals(names.getDisplayName(true, TimeZone.SHORT, Locale.US))) {
            return Optional.of(new Named(zone, Season.SUMMER));
        }
        return letters.equals(standard.replaceFirst("ST$", "T"))
                ? Optional.of(new Named(zone, Season.ANY))
                : Optional.empty();
    }
}
