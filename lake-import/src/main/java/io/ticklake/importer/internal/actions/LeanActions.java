package io.ticklake.importer.internal.actions;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.market.internal.actions.Action;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads LEAN's folders {@code factor_files} and {@code map_files}. Each has a file for each company, under one name, whose
 * rows hold <i>until</i> their date. So an action is the step from one row to the next, and falls on the following weekday.
 */
public final class LeanActions {
    private static final String FACTORS = "factor_files";
    private static final String MAPS = "map_files";

    /** The date of the last row of a company that is still listed. */
    private static final LocalDate OPEN_END = LocalDate.of(2050, 12, 31);

    /** Split factors have six or seven digits, so 7 for 1 comes out as 7.000003. */
    private static final double RATIO_TOLERANCE = 5e-6;

    private static final int MAX_OLD_SHARES = 20;
    private static final MathContext DIVIDEND_DIGITS = new MathContext(8);

    private record Line(Path file, int number, List<String> cells) {
        LocalDate date() {
            return parse(0, "a date", text -> LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE));
        }

        String ticker() {
            return parse(1, "a ticker", text -> text.toUpperCase(Locale.ROOT));
        }

        double priceFactor() {
            return parse(1, "a price factor", Double::valueOf);
        }

        double splitFactor() {
            return parse(2, "a split factor", Double::valueOf);
        }

        double referencePrice() {
            return cells.size() < 4 ? 0 : parse(3, "a price", Double::valueOf);
        }

        /** LEAN itself passes over factors that have left the range of its numbers. */
        boolean hasFactors() {
            return cells.stream().noneMatch(cell -> cell.equals("inf") || cell.contains("e+"))
                    && priceFactor() * splitFactor() > 0;
        }

        InvalidInputException refusal(String problem) {
            return new InvalidInputException(file + ", line " + number + ": " + problem);
        }

        private <T> T parse(int cell, String wanted, Function<String, T> parser) {
            try {
                return parser.apply(cells.get(cell));
            } catch (DateTimeException | NumberFormatException | IndexOutOfBoundsException e) {
                throw refusal("cell " + (cell + 1) + " is not " + wanted);
            }
        }
    }

    private final ZoneId zone;
    private final ActionRows actions;

    public LeanActions(ZoneId zone, ActionRows actions) {
        this.zone = zone;
        this.actions = actions;
    }

    /** The market's folder, if this is one or is one of its two folders. */
    public static Optional<Path> marketOf(Path input) {
        Path folder = input.toAbsolutePath().normalize();
        return Optional.ofNullable(folder.endsWith(FACTORS) || folder.endsWith(MAPS) ? folder.getParent() : folder)
                .filter(market ->
                        Files.isDirectory(market.resolve(FACTORS)) || Files.isDirectory(market.resolve(MAPS)));
    }

    /** A company without a map file has its file's name as its ticker. */
    public void read(Path market) {
        Map<String, Path> maps = filesIn(market.resolve(MAPS));
        Map<String, Path> factors = filesIn(market.resolve(FACTORS));
        maps.forEach((company, file) -> addRenames(company, linesOf(file)));
        factors.forEach((company, file) -> addFactors(
                company,
                linesOf(file).stream().filter(Line::hasFactors).toList(),
                maps.containsKey(company) ? linesOf(maps.get(company)) : List.of()));
    }

    /**
     * LEAN numbers a delisted company whose ticker has passed to another, as in {@code FB.1}. That name becomes its last
     * symbol, which frees the ticker.
     */
    private void addRenames(String company, List<Line> map) {
        for (int i = 0; i < map.size(); i++) {
            Line line = map.get(i);
            String next = i + 1 < map.size() ? map.get(i + 1).ticker() : company;
            if (!next.equals(line.ticker()) && line.date().isBefore(OPEN_END)) {
                actions.set(line.ticker(), after(line), Action.NEW_SYMBOL, next);
            }
        }
    }

    private void addFactors(String company, List<Line> factors, List<Line> map) {
        for (int i = 0; i + 1 < factors.size(); i++) {
            Line before = factors.get(i);
            Line next = factors.get(i + 1);
            String ticker = map.stream()
                    .filter(line -> !line.date().isBefore(before.date()))
                    .findFirst()
                    .map(Line::ticker)
                    .orElse(company);
            double kept = before.priceFactor() / next.priceFactor();
            // A price factor that falls is no dividend, and scales the shares as a split does.
            double split = simplified(next.splitFactor() / before.splitFactor()) / Math.max(1, kept);
            if (split != 1) {
                actions.set(ticker, after(before), Action.SPLIT, split);
            }
            if (kept < 1 && !(before.referencePrice() > 0)) {
                throw before.refusal("a dividend needs the reference price in cell 4, which old factor files lack");
            } else if (kept < 1) {
                BigDecimal cash = new BigDecimal(before.referencePrice() * (1 - kept), DIVIDEND_DIGITS);
                actions.set(ticker, after(before), Action.DIVIDEND, cash.doubleValue());
            }
        }
    }

    /** The nearest ratio of small whole numbers, if the factors' rounding explains the difference. */
    private static double simplified(double ratio) {
        if (ratio < 1) {
            return 1 / simplified(1 / ratio);
        }
        return IntStream.rangeClosed(1, MAX_OLD_SHARES)
                .mapToDouble(oldShares -> Math.rint(ratio * oldShares) / oldShares)
                .filter(simple -> Math.abs(simple / ratio - 1) < RATIO_TOLERANCE)
                .findFirst()
                .orElse(ratio);
    }

    private Instant after(Line line) {
        return Stream.iterate(line.date().plusDays(1), date -> date.plusDays(1))
                .filter(date -> date.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0)
                .findFirst()
                .orElseThrow()
                .atStartOfDay(zone)
                .toInstant();
    }

    /** By company. */
    private static Map<String, Path> filesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            Map<String, Path> files = new TreeMap<>();
            entries.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.csv"))
                    .forEach(file -> files.put(
                            file.getFileName()
                                    .toString()
                                    .toUpperCase(Locale.ROOT)
                                    .replaceFirst("\\.CSV$", ""),
                            file));
            if (files.isEmpty()) {
                throw new NotFoundException(folder + " holds no .csv file; unpack LEAN's archive there");
            }
            return files;
        } catch (IOException e) {
            throw FileErrors.named(folder.toString(), e);
        }
    }

    /** In order of their dates. */
    private static List<Line> linesOf(Path file) {
        try {
            List<String> lines =
                    Files.readString(file).replace("\uFEFF", "").lines().toList();
            return IntStream.range(0, lines.size())
                    .filter(index -> !lines.get(index).isBlank())
                    .mapToObj(index -> new Line(
                            file, index + 1, List.of(lines.get(index).strip().split("\\s*,\\s*", -1))))
                    .sorted(Comparator.comparing(Line::date))
                    .toList();
        } catch (IOException e) {
            throw FileErrors.named(file.toString(), e);
        }
    }
}
