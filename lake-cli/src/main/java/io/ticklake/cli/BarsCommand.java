package io.ticklake.cli;

import static java.util.Objects.requireNonNull;

import io.ticklake.Bars;
import io.ticklake.Session;
import io.ticklake.TickSource;
import io.ticklake.cli.picture.CandleChart;
import io.ticklake.cli.picture.Candles;
import io.ticklake.cli.picture.Picture;
import io.ticklake.engine.internal.bars.BarInputs;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.TableFacts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "bars", description = "Print open, high, low, close, volume and VWAP for each series and bar.")
final class BarsCommand extends QueryCommand {
    @Option(
            names = "--every",
            paramLabel = "DURATION",
            description = "The length of a bar, such as 1s, 5m, 1w or 3mo; 1d is a session. 1m by default.")
    Converters.@Nullable BarLength every;

    @Option(names = "--ticks", paramLabel = "N", description = "Close a bar after this many ticks.")
    @Nullable
    Long ticks;

    @Option(names = "--volume", paramLabel = "N", description = "Close a bar at this much size.")
    @Nullable
    Double volume;

    @Option(names = "--value", paramLabel = "N", description = "Close a bar at this much price times size.")
    @Nullable
    Double value;

    @Option(
            names = "--hours",
            paramLabel = "HH:MM-HH:MM[@ZONE]",
            description = "Only these hours, by default in the session's zone; bars start at the open.")
    Bars.@Nullable Hours hours;

    @Option(
            names = "--price",
            paramLabel = "EXPR",
            description = "The price, or BID,ASK for their midpoint; by default the table's own column, or price.")
    List<String> price = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "EXPR",
            description = "The size, such as 'abs(size)'; by default the table's own column, or size.")
    @Nullable
    String size;

    @Mixin
    BarColumnOptions furtherColumns = new BarColumnOptions();

    @Option(names = "--fill-gaps", description = "Give each series every bar from its first on, at the last close.")
    boolean fillGaps;

    @Option(
            names = "--wide",
            paramLabel = "COL",
            description = "Print this column as a matrix: end, and then each series.")
    @Nullable
    String wide;

    @Override
    boolean followsCalendar() {
        return true;
    }

    @Override
    long query() {
        TickSource rows = input();
        if (hours != null && hours.zone() == null && calendar.sessionOf(rows).equals(Session.UTC)) {
            console()
                    .tell(
                            "The hours are in UTC, as this table's session is; name another zone as in 09:30-16:00@America/New_York");
        }
        TickSource bars = rows.bars(UsageException.checking(this::bars));
        ColumnMeanings meanings =
                BulkAccess.facts(rows).map(TableFacts::meanings).orElseGet(() -> ColumnMeanings.guess(rows.schema()));
        TickSource result = finished(wide == null ? bars : matrix(bars, wide));
        if (size == null
                && prices().size() < 2
                && BarInputs.sizeOf(rows.schema(), meanings).isEmpty()) {
            console()
                    .tell("There is no column " + (meanings.bars() ? "volume" : "size")
                            + ", so volume and vwap are empty; --size COL names another");
        }
        return output.picture()
                .filter(file -> !describe)
                .map(file -> draw(result, file))
                .orElseGet(() -> deliver(result));
    }

    private long draw(TickSource bars, Path file) {
        if (wide != null || columns != null) {
            throw new UsageException("A picture shows whole bars, so leave out --wide and --columns");
        }
        Picture.requireFonts();
        Session session = calendar.sessionOf(bars);
        Candles candles = Candles.read(bars);
        CandleChart.of(
                        kind() + " from " + ref.name(),
                        candles,
                        session,
                        Objects.requireNonNullElse(output.displayZone, session.zone()))
                .writeTo(file);
        console().tell("Drew " + Words.count(candles.count(), "bar") + " to " + file);
        return candles.count();
    }

    /** The bars' measure as the user wrote it. */
    private String kind() {
        return Stream.of("every", "ticks", "volume", "value")
                        .flatMap(measure -> command.findOption(measure).originalStringValues().stream()
                                .map(amount -> amount
                                        + (measure.equals("every") ? "" : "-" + measure.replace("ticks", "tick"))))
                        .findFirst()
                        .orElse("1m")
                + " bars";
    }

    /** A table needs a symbol, so a matrix that is stored shows its own, which is the name of the column. */
    private TickSource matrix(TickSource bars, String column) {
        TickSource matrix = bars.wide(column);
        if (into == null) {
            return matrix;
        }
        List<String> names = new ArrayList<>(matrix.schema().names());
        names.add(1, requireNonNull(BulkAccess.assumedFacts(matrix).symbolColumn()));
        return matrix.select(names);
    }

    private Bars bars() {
        if (Stream.of(every, ticks, volume, value).filter(Objects::nonNull).count() > 1) {
            throw new UsageException("Give one of --every, --ticks, --volume and --value");
        }
        Bars bars = ticks != null
                ? Bars.ofTicks(ticks)
                : volume != null
                        ? Bars.ofVolume(volume)
                        : value != null
                                ? Bars.ofValue(value)
                                : every != null ? every.bars() : Bars.every(Duration.ofMinutes(1));
        bars = calendar.chosen == null ? bars : bars.calendar(calendar.chosen);
        bars = hours == null ? bars : bars.hours(hours);
        bars = size == null ? bars : bars.size(size);
        bars = furtherColumns.addTo(fillGaps ? bars.fillGaps() : bars);
        List<String> prices = prices();
        return switch (prices.size()) {
            case 0 -> bars;
            case 1 -> bars.price(prices.get(0));
            case 2 -> bars.midpoint(prices.get(0), prices.get(1));
            default -> throw new UsageException("--price takes one price, or a bid and an ask; not " + prices);
        };
    }

    private List<String> prices() {
        return price.stream()
                .flatMap(value -> Arguments.splitExpressions(value).stream())
                .toList();
    }
}
