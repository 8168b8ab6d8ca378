package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One set of ticks in many spellings: each loads to those ticks or is refused, and never loads to others. */
class SpellingPropertyTest {
    private static final int TRIES = Integer.getInteger("ticklake.spellings", 600);
    private static final Pattern ADVICE = Pattern.compile("--([a-z-]+) ('[^']*'|[\\w:/+=@-]+(?:,\\w+)*)");

    /** Ordinary days, ambiguous dates, and the hours around each kind of clock change. */
    private static final Map<String, List<String>> STARTS = Map.of(
            "UTC", List.of("2024-03-14T09:00:00Z", "2024-03-06T22:30:00Z"),
            "America/New_York", List.of("2024-07-03T13:30:00Z", "2024-11-03T04:30:00Z", "2024-03-10T06:00:00Z"),
            "Europe/London", List.of("2024-10-26T23:30:00Z", "2024-03-31T00:00:00Z"),
            "Asia/Kolkata", List.of("2024-01-25T03:45:00Z", "2024-02-01T17:30:00Z"),
            "Australia/Sydney", List.of("2024-04-06T14:30:00Z"));

    @Test
    void aSpellingLoadsToItsTicksOrIsRefusedWithAdviceThatDoes(@TempDir Path folder) throws IOException {
        Map<String, Integer> outcomes = new TreeMap<>();
        for (int seed = 0; seed < TRIES; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Spelling spelling = spelling(random);
            List<Spelling.Tick> ticks = ticks(spelling.zone(), random);
            Path file = Files.write(folder.resolve("in"), spelling.write(ticks, random));
            try {
                outcomes.merge(check(file, spelling, ticks), 1, Integer::sum);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + spelling + " of " + ticks, e);
            }
        }
        System.out.println(outcomes);
        assertThat(outcomes.get("loaded")).isGreaterThan(TRIES / 2);
        assertThat(outcomes.get("loaded by advice")).isGreaterThan(TRIES / 10);
    }

    private static String check(Path file, Spelling spelling, List<Spelling.Tick> ticks) {
        // No file says that its bare times are local, so its user does.
        boolean zoneInFile = spelling.times().plain || spelling.times() == Spelling.Times.OFFSET_COLUMN;
        Mapping known = zoneInFile ? Mapping.automatic() : Mapping.automatic().zone(spelling.zone());
        List<Spelling.Tick> expected = ticks.stream()
                .sorted(Comparator.comparing(Spelling.Tick::time).thenComparing(Spelling.Tick::symbol))
                .toList();
        try {
            assertThat(load(file, known)).isEqualTo(expected);
            return "loaded";
        } catch (InvalidInputException refusal) {
            boolean ordered = spelling.order() == Spelling.Order.TIME || spelling.order() == Spelling.Order.SYMBOL;
            assertThat(spelling.times().plain && ordered)
                    .as("a plain spelling met %s", refusal)
                    .isFalse();
            if (adviceGives(expected, file, known, refusal, 4)) {
                return "loaded by advice";
            }
            assertThat(isUndecidable(spelling, ticks))
                    .as("no advice helps after %s", refusal)
                    .isTrue();
            return "refused";
        }
    }

    /** Only the order of rows tells two occurrences of an hour apart, or a day from the next under one date. */
    private static boolean isUndecidable(Spelling spelling, List<Spelling.Tick> ticks) {
        long offsetsInRepeatedHour = ticks.stream()
                .map(tick -> tick.time().atZone(spelling.zone()))
                .filter(time -> spelling.zone().getRules().getTransition(time.toLocalDateTime()) != null)
                .map(ZonedDateTime::getOffset)
                .distinct()
                .count();
        return !spelling.times().plain && offsetsInRepeatedHour > 1;
    }

    private static boolean adviceGives(
            List<Spelling.Tick> expected, Path file, Mapping mapping, InvalidInputException refusal, int steps) {
        return steps > 0
                && ADVICE.matcher(refusal.getMessage()).results().anyMatch(option -> {
                    try {
                        Mapping advised =
                                mapping.set(option.group(1), option.group(2).replace("'", ""));
                        try {
                            return load(file, advised).equals(expected);
                        } catch (InvalidInputException next) {
                            return adviceGives(expected, file, advised, next, steps - 1);
                        }
                    } catch (InvalidInputException notASetting) {
                        return false;
                    }
                });
    }

    private static List<Spelling.Tick> load(Path file, Mapping mapping) {
        List<Spelling.Tick> ticks = new ArrayList<>();
        try (Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1))) {
            Importer.into(lake, "t").mapping(mapping).load(file);
            try (TickCursor cursor = lake.table("t").scan().replay()) {
                TickCursor.DoubleField price = cursor.doubleField("price");
                while (cursor.next()) {
                    assertThat(price.get() % 1).isEqualTo(0.25);
                    ticks.add(new Spelling.Tick(
                            Instant.EPOCH.plusNanos(cursor.timeNanos()), cursor.symbol(), (int) price.get()));
                }
            }
        }
        return ticks;
    }

    private static Spelling spelling(Random random) {
        Spelling.Times times = any(random, Spelling.Times.values());
        return new Spelling(
                times,
                ZoneId.of(any(random, new TreeSet<>(STARTS.keySet()).toArray(String[]::new))),
                // Without its order, a file under one date would not say which rows are of the next day.
                times == Spelling.Times.DATE_OF_FIRST_ROW ? Spelling.Order.TIME : any(random, Spelling.Order.values()),
                any(random, Spelling.Header.values()),
                any(random, Spelling.Punctuation.values()),
                any(random, Spelling.Packing.values()));
    }

    /** In time order, over about three hours, with ties. */
    private static List<Spelling.Tick> ticks(ZoneId zone, Random random) {
        Instant time = Instant.parse(any(random, STARTS.get(zone.getId()).toArray(String[]::new)));
        int count = 12 + random.nextInt(60);
        int symbols = 1 + random.nextInt(3);
        boolean ties = random.nextBoolean();
        List<Spelling.Tick> ticks = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            time = ties && random.nextInt(4) == 0 ? time : time.plusMillis(1 + random.nextInt(6 * 3_600_000 / count));
            ticks.add(new Spelling.Tick(time, List.of("AAA", "BRK.B", "ES=F").get(random.nextInt(symbols)), id));
        }
        return ticks;
    }

    private static <T> T any(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
