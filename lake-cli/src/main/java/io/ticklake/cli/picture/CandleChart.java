package io.ticklake.cli.picture;

import static java.util.Objects.requireNonNull;

import io.ticklake.Session;
import io.ticklake.cli.picture.Candles.Candle;
import io.ticklake.cli.picture.Candles.Slot;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Paint;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.CandlestickRenderer;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.DefaultOHLCDataset;
import org.jfree.data.xy.OHLCDataItem;
import org.jfree.data.xy.XYBarDataset;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Candlesticks with their volume beneath: a panel for each series, over one time axis without closed hours. */
public final class CandleChart {
    /** With fewer bars, the rest of the axis stays empty, lest a candle be as wide as the picture. */
    private static final int MIN_SLOTS = 20;

    /** How much of its slot a candle fills. */
    private static final double BODY = 0.64;

    private static final Color PALE_BLUE = new Color(0x80B8D8);
    private static final Color PALE_ORANGE = new Color(0xF2B080);

    private final Map<Slot, Integer> positions = new HashMap<>();
    private final int axisSlots;

    private CandleChart(Candles candles) {
        candles.slots.forEach(slot -> positions.put(slot, positions.size()));
        axisSlots = Math.max(MIN_SLOTS, positions.size());
    }

    /**
     * Bars of a day or more are labelled with the session's trading dates, and shorter ones with the zone's clock.
     *
     * @param source begins the subtitle
     */
    public static Picture of(String source, Candles candles, Session session, ZoneId zone) {
        List<LocalDate> dates =
                candles.slots.stream().map(slot -> session.dateOf(slot.start())).toList();
        boolean daily = dates.stream().distinct().count() == dates.size()
                && candles.bySeries.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(candle -> Duration.between(candle.slot().start(), candle.end())
                                        .toHours()
                                > 1);
        List<LocalDateTime> times = daily
                ? dates.stream().map(LocalDate::atStartOfDay).toList()
                : candles.slots.stream()
                        .map(slot -> LocalDateTime.ofInstant(slot.start(), zone))
                        .toList();
        CandleChart chart = new CandleChart(candles);
        CombinedDomainXYPlot panels =
                new CombinedDomainXYPlot(Style.slots(chart.axisSlots, TimeLabels.of(times, chart.axisSlots, daily)));
        panels.setGap(7);
        candles.bySeries.forEach((name, ofSeries) -> {
            panels.add(chart.prices(candles.bySeries.size() == 1 ? "Price" : name, ofSeries), 7);
            if (ofSeries.stream().anyMatch(candle -> candle.volume() > 0)) {
                panels.add(chart.volumes(ofSeries), 2);
            }
        });
        String subtitle = source + ", "
                + Style.span(
                        times.get(0).toLocalDate(), times.get(times.size() - 1).toLocalDate())
                + (daily ? "" : ", times in " + zone.getId().replaceFirst("^Z$", "UTC"))
                + ". Blue rises, orange falls.";
        return new Picture(
                Style.chart(String.join(", ", candles.bySeries.keySet()), subtitle, panels),
                260 + 240 * candles.bySeries.size());
    }

    private XYPlot prices(String name, List<Candle> candles) {
        @SuppressWarnings("serial")
        CandlestickRenderer renderer = new CandlestickRenderer() {
            @Override
            public Paint getItemPaint(int series, int item) {
                return candles.get(item).rises() ? Style.BLUE : Style.ORANGE;
            }
        };
        double slotWidth = (double) Picture.PLOT_WIDTH / axisSlots;
        renderer.setCandleWidth(BODY * slotWidth);
        renderer.setSeriesStroke(0, new BasicStroke(slotWidth < 6 ? 0.5f : 1f));
        renderer.setUpPaint(Style.BLUE);
        renderer.setDownPaint(Style.ORANGE);
        renderer.setDrawVolume(false);

        double low = candles.stream().mapToDouble(Candle::low).min().orElseThrow();
        double high = candles.stream().mapToDouble(Candle::high).max().orElseThrow();
        // A price that never moves, or only by a rounding error, still needs an axis.
        double margin = Math.max(
                (high - low) / 16, high - low > Math.abs(high) / 1e9 ? 0 : high == 0 ? 1 : Math.abs(high) / 100);
        double step = roundStep((high - low + 2 * margin) / 7);
        NumberFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.US));
        format.setMinimumFractionDigits(decimalsOf(step));
        NumberAxis axis = axis(Style.shortened(name), low - margin, high + margin, new NumberTickUnit(step, format));
        axis.setLabelFont(Style.TEXT.deriveFont(Font.BOLD));
        return Style.plain(new XYPlot(dataset(candles), null, axis, renderer));
    }

    private XYPlot volumes(List<Candle> candles) {
        @SuppressWarnings("serial")
        XYBarRenderer renderer = new XYBarRenderer() {
            @Override
            public Paint getItemPaint(int series, int item) {
                return candles.get(item).rises() ? PALE_BLUE : PALE_ORANGE;
            }
        };
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);

        XYSeries volumes = new XYSeries("volume", false);
        candles.forEach(
                candle -> volumes.add(positionOf(candle), Double.isFinite(candle.volume()) ? candle.volume() : 0));
        double step = roundStep(volumes.getMaxY() / 2.5);
        NumberFormat format = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        format.setMaximumFractionDigits(Math.max(1, decimalsOf(step)));
        NumberAxis axis = axis("Volume", 0, 1.15 * volumes.getMaxY(), new NumberTickUnit(step, format));
        // Narrow bars touch, since a gap of a pixel would make a pattern of its own.
        double width = axisSlots > Picture.PLOT_WIDTH / 4 ? 1 : BODY;
        return Style.plain(new XYPlot(new XYBarDataset(new XYSeriesCollection(volumes), width), null, axis, renderer));
    }

    /** The library takes a date for a candle's place, so a slot is passed as a millisecond. */
    @SuppressWarnings("JavaUtilDate")
    private XYDataset dataset(List<Candle> candles) {
        return new DefaultOHLCDataset(
                "prices",
                candles.stream()
                        .map(candle -> new OHLCDataItem(
                                new Date(positionOf(candle)),
                                candle.open(),
                                candle.high(),
                                candle.low(),
                                candle.close(),
                                0))
                        .toArray(OHLCDataItem[]::new));
    }

    private int positionOf(Candle candle) {
        return requireNonNull(positions.get(candle.slot()));
    }

    private static NumberAxis axis(String label, double from, double to, NumberTickUnit step) {
        NumberAxis axis = Style.plain(new NumberAxis(label));
        axis.setRange(from, to);
        axis.setTickUnit(step);
        return axis;
    }

    /** The least of 1, 2, 5, 10 and so on that is as large. */
    private static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return DoubleStream.of(1, 2, 5)
                .map(digit -> digit * power)
                .filter(step -> step >= least)
                .findFirst()
                .orElse(10 * power);
    }

    private static int decimalsOf(double step) {
        return (int) Math.max(0, -Math.floor(Math.log10(1.5 * step)));
    }
}
