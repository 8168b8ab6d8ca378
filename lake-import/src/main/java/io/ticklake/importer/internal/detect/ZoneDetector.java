package io.ticklake.importer.internal.detect;

import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.mapping.TimeZoning;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.importer.internal.value.SummerTime;
import io.ticklake.importer.internal.value.ZoneNames;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the zone of times that have none: in the header, as in {@code Date(UTC+1)}; in a column; or in the settings. UTC is
 * assumed only where nothing points to another.
 */
final class ZoneDetector {
    /** UTC as a word, perhaps with an offset; UTC at the end of a word, as in timeUtc; or a region in brackets. */
    private static final Pattern ZONE_IN_NAME =
            Pattern.compile("(?i:(?<!\\p{L})(?:UTC|GMT)(?:\\s*[-+]\\d\\d?(?::?\\d\\d)?)?(?!\\p{L}))"
                    + "|(?<=\\p{Ll})(?:UTC|Utc|GMT)"
                    + "|(?<=[(\\[])\\p{L}+/[\\w/]+(?=[)\\]])");

    /** Refinitiv marks Greenwich time so, and local time with an L. */
    private static final String GREENWICH = "[G]";

    private static final Pattern LOCAL_WORD = Pattern.compile(
            "l|local|localtime|[ecmp][sd]?t|[cew]es?t|[bijk]st|hkt|sgt"
                    + "|ae[sd]t|msk|ny|york|newyork|eastern|central|pacific|chicago|london|frankfurt|tokyo|shanghai|beijing|sydney");
    private static final Pattern ZONE_IN_TITLE = Pattern.compile(
            "(?i)\\b(?:america|europe|asia|australia|africa|pacific|us)/\\p{L}{4}|(?:utc|gmt) ?[-+]0?[1-9]|time ?zone\\W+(?!utc|gmt)\\w");
    private static final Pattern ENDS_IN_OTHER_ZONE = Pattern.compile(
            ":\\d\\d.*(?:[-+](?!00:?00|00$)\\d\\d?(?::?\\d\\d)?|\\p{L}/\\w+]?| (?!UTC|GMT|[AP]M)\\p{Upper}{2,5})$");
    private static final Pattern ZONE_FIELD = Pattern.compile("(gmt|utc|tz|timezone)offset|(time)?zone|tz");

    /** An offset other than zero, a region, or a zone's letters. */
    private static final Pattern OTHER_ZONE = Pattern.compile(".*[1-9].*|\\p{L}+/.+|(?!UTC|GMT)\\p{Upper}{3,4}");

    private final Sample sample;
    private final Settings settings;
    private final Session session;

    ZoneDetector(Sample sample, Session session) {
        this.sample = sample;
        this.settings = sample.settings;
        this.session = session;
    }

    TimeZoning undecided() {
        return TimeZoning.undecided(
                settings.get(Setting.ZONE).orElse(null),
                settings.get(Setting.REPEATED_HOUR).orElse(null));
    }

    TimeZoning zoningOf(TimeMapping time, boolean isTickTime) {
        List<String> names = time.fields().all().stream().map(sample.names::get).toList();
        boolean saysLocal =
                names.stream().flatMap(name -> Names.wordsOf(name).stream()).anyMatch(LOCAL_WORD.asMatchPredicate());
        Optional<ZoneId> inHeader = zoneIn(names);
        // A remembered zone is that of the remembered column, not of another that names its own.
        boolean namesAnother = saysLocal
                && isTickTime
                && settings.isOwn(Setting.TIME)
                && settings.isRemembered(Setting.ZONE)
                && !sample.isRememberedTime(time.field());
        Optional<ZoneId> known = inHeader.or(() -> settings.get(Setting.ZONE).filter(zone -> !namesAnother));
        SampleTimes times = SampleTimes.ofFirstRows(sample, time);
        int field =
                inHeader.isPresent() || !times.anyLocal() ? TimeFields.NONE : zoneField(saysLocal, known.isPresent());
        boolean utc = times.anyLocal()
                && !times.anyZoned()
                && !saysLocal
                && !ZONE_IN_TITLE
                        .matcher(sample.source.properties().getOrDefault(TextSource.TITLE, ""))
                        .find()
                && !sample.mustBeGiven(Setting.ZONE)
                && session.zone().normalized().equals(ZoneOffset.UTC);
        Optional<SummerTime> summerTime =
                settings.get(Setting.SUMMER_TIME).filter(any -> inHeader.isEmpty() && !settings.isOwn(Setting.ZONE));
        if (times.anyLocal() && field == TimeFields.NONE && (known.isPresent() || utc)) {
            sample.notes.add("Times without a zone were read as "
                    + known.map(zone -> zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId())
                            .orElse("UTC; --zone gives another")
                    + (summerTime.isPresent() ? ", with the vendor's summer time" : ""));
        }
        TimeZoning undecided = time.zoning();
        return new TimeZoning(
                known.orElse(utc ? ZoneOffset.UTC : null),
                field,
                undecided.given(),
                undecided.repeatedHour(),
                summerTime.orElse(null));
    }

    /**
     * Whether a file's times say of themselves that they are not in UTC, so that a later file's bare ones may not be
     * either.
     */
    static boolean showsOtherZone(Sample sample, TimeMapping time) {
        ZoneId zone = time.zoning().zone();
        return time.zoning().field() != TimeFields.NONE
                || (zone != null
                        && !zone.normalized().equals(ZoneOffset.UTC)
                        && !zone.equals(time.zoning().given()))
                || sample.firstValues(time.field()).stream().anyMatch(ENDS_IN_OTHER_ZONE.asPredicate());
    }

    private static Optional<ZoneId> zoneIn(List<String> names) {
        return names.stream()
                .flatMap(name ->
                        ZONE_IN_NAME.matcher(name.replace(GREENWICH, "(UTC)")).results())
                .flatMap(found -> ZoneNames.parse(found.group()).stream())
                .findFirst();
    }

    /** A column of offsets stands beside local times in some exports, and beside UTC in others. */
    private int zoneField(boolean timesAreLocal, boolean zoneGiven) {
        Optional<String> named = settings.get(Setting.ZONE_COLUMN);
        if (named.isPresent() && (settings.isOwn(Setting.ZONE_COLUMN) || !settings.isOwn(Setting.ZONE))) {
            int field = Names.indexOf(sample.names, named.get());
            if (field < 0) {
                throw sample.unknownColumn(Setting.ZONE_COLUMN.toString(), named.get());
            }
            return field;
        }
        List<Integer> found = sample.fieldsWhere(
                field -> ZONE_FIELD.matcher(Names.key(sample.names.get(field))).matches()
                        && (timesAreLocal
                                || sample.firstValues(field).stream().anyMatch(OTHER_ZONE.asMatchPredicate())));
        if (!found.isEmpty() && !timesAreLocal && !zoneGiven) {
            String column = sample.names.get(found.get(0));
            throw new InvalidInputException("its times have no zone, and column '" + column + "' may hold theirs; give "
                    + Setting.ZONE_COLUMN.with(column) + " if they are local, or else --zone UTC");
        }
        return found.isEmpty() || !timesAreLocal ? TimeFields.NONE : found.get(0);
    }
}
