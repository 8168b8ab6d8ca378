package io.ticklake.generator.internal;

import io.ticklake.TradingCalendar;
import io.ticklake.internal.Times;
import io.ticklake.market.Calendars;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What all sessions of a workload share: the calendar, how active each symbol is, and its price at every open. A session
 * then needs nothing from the one before it.
 */
public final class Market {
    public static final ZoneId ZONE = ZoneId.of("America/New_York");

    static final double DAILY_VOLATILITY = 0.02;
    static final long SESSION_NANOS = Duration.ofMinutes(390).toNanos();

    private static final LocalTime OPEN = LocalTime.of(9, 30);
    private static final String CONSONANTS = "BCDFGHJKLMNPQRSTVWXYZ";
    private static final String VOWELS = "AEIOU";
    private static final int NAMES = 21 * 5 * 21 * 5;
    private static final double ACTIVITY_SIGMA = 0.8;
    private static final int GUIDE_SIZE = 1 << 14;

    /** How trades are shared among the symbols. */
    public enum Activity {
        EQUAL,
        LOG_NORMAL,
        ZIPF
    }

    /** The size and kind of a market. */
    public record Shape(
            int symbols, Activity activity, int eventsPerSession, LocalDate firstDate, boolean nanosWithTies) {}

    /** The independent streams of random numbers that one seed gives. */
    enum Draws {
        ACTIVITY,
        PRICES,
        TRADES,
        QUOTES,
        ORDERS
    }

    final Shape shape;
    private final long seed;
    private final List<LocalDate> dates;
    private final double[] cumulativeShares;
    /** For each equal step of probability, the first symbol whose cumulative share exceeds its start. */
    private final int[] guide = new int[GUIDE_SIZE];

    public Market(Shape shape, long seed, int sessions) {
        this.shape = shape;
        this.seed = seed;
        this.dates = dates(shape, sessions);
        this.cumulativeShares = cumulative(weights());
        int symbol = 0;
        for (int step = 0; step < GUIDE_SIZE; step++) {
            while (cumulativeShares[symbol] <= (double) step / GUIDE_SIZE) {
                symbol++;
            }
            guide[step] = symbol;
        }
    }

    /** The first so many trading dates of the NYSE. Its half days count as whole ones. */
    public static List<LocalDate> dates(Shape shape, int sessions) {
        TradingCalendar nyse = Calendars.named("XNYS");
        return Stream.iterate(shape.firstDate(), date -> date.plusDays(1))
                .filter(date -> !nyse.hoursOn(date).isEmpty())
                .limit(sessions)
                .toList();
    }

    /** Distinct four-letter names that can be pronounced. */
    public static List<String> symbols(int count) {
        // The stride shares no factor with the number of names, so it visits each once.
        Stream<String> spread =
                IntStream.range(1, NAMES).map(i -> i * 2111 % NAMES).mapToObj(Market::name);
        return Stream.concat(Stream.of("BAGO", "CELE"), spread)
                .distinct()
                .limit(count)
                .toList();
    }

    SplittableRandom random(Draws draws, int session) {
        long stream = (long) draws.name().hashCode() << Integer.SIZE | session;
        return new SplittableRandom(new SplittableRandom(seed).nextLong() ^ new SplittableRandom(stream).nextLong());
    }

    long openNanos(int session) {
        return Times.toNanos(ZonedDateTime.of(dates.get(session), OPEN, ZONE).toInstant());
    }

    /** Each symbol's price as a session opens, which is also where the session before it closes. */
    double[] openingCents(int session) {
        SplittableRandom random = random(Draws.PRICES, 0);
        double[] cents = random.doubles(shape.symbols(), 1000, 40_000).toArray();
        for (int day = 0; day < session; day++) {
            for (int symbol = 0; symbol < cents.length; symbol++) {
                cents[symbol] *= 1 + DAILY_VOLATILITY * random.nextGaussian();
            }
        }
        return cents;
    }

    /** The symbol of a trade, for a number that is uniform from 0 up to 1. */
    int symbolAt(double uniform) {
        int symbol = guide[(int) (uniform * GUIDE_SIZE)];
        while (cumulativeShares[symbol] <= uniform) {
            symbol++;
        }
        return symbol;
    }

    private double[] weights() {
        IntStream symbols = IntStream.range(0, shape.symbols());
        return switch (shape.activity()) {
            case EQUAL -> symbols.mapToDouble(symbol -> 1).toArray();
            case ZIPF -> symbols.mapToDouble(symbol -> 1.0 / (symbol + 1)).toArray();
            case LOG_NORMAL -> logNormalWeights();
        };
    }

    /** Evenly spaced quantiles of a large sample, shuffled, so that every seed gives the stated median and spread. */
    private double[] logNormalWeights() {
        int oversampling = 100;
        SplittableRandom random = random(Draws.ACTIVITY, 0);
        double[] sample = new double[shape.symbols() * oversampling];
        Arrays.setAll(sample, i -> random.nextGaussian());
        Arrays.sort(sample);
        double[] weights = new double[shape.symbols()];
        for (int i = 0; i < weights.length; i++) {
            int place = random.nextInt(i + 1);
            weights[i] = weights[place];
            weights[place] = StrictMath.exp(ACTIVITY_SIGMA * sample[i * oversampling + oversampling / 2]);
        }
        return weights;
    }

    private static double[] cumulative(double[] weights) {
        for (int i = 1; i < weights.length; i++) {
            weights[i] += weights[i - 1];
        }
        double total = weights[weights.length - 1];
        return Arrays.stream(weights).map(sum -> sum / total).toArray();
    }

    private static String name(int code) {
        return "" + CONSONANTS.charAt(code / 525) + VOWELS.charAt(code / 105 % 5) + CONSONANTS.charAt(code / 5 % 21)
                + VOWELS.charAt(code % 5);
    }
}
