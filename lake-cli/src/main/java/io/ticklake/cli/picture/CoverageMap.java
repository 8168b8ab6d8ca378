package io.ticklake.cli.picture;

import io.ticklake.Coverage;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.Checks;
import java.awt.Color;
import java.awt.Paint;
import java.awt.geom.Rectangle2D;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.DefaultXYZDataset;

/**
 * A map of series by dates, darker where there are more rows and orange where there are none. If there are too many to show,
 * neighbours share a cell. That is orange if any of them is missing, so a single lost day never disappears.
 */
public final class CoverageMap {
    private static final int MAX_LINES = 400;
    private static final int MAX_COLUMNS = 400;
    private static final int MAX_LINE_HEIGHT = 24;
    private static final int MAX_PLOT_HEIGHT = 1400;
    private static final int LABEL_HEIGHT = 13;

    /** The headings, the dates and the legend. */
    private static final int FRAME_HEIGHT = 116;

    private static final Color FEWEST = new Color(0xB5D3EE);
    private static final Color MOST = new Color(0x08458A);
    private static final Color BLANK = new Color(0xF0F0F0);
    private static final int SHADES = 64;
    private static final double MISSING = -2;
    private static final double NOT_EXPECTED = -1;

    private final List<String> series;
    private final List<LocalDate> dates;
    private final int seriesPerCell;
    private final int datesPerCell;
    private final int lines;
    private final int columns;

    // For each cell, line after line.
    private final long[] rows;
    private final int[] daysWithRows;
    private final int[] missingDays;

    private CoverageMap(Coverage coverage) {
        Map<String, List<Coverage.Day>> bySeries = coverage.days().stream()
                .collect(Collectors.groupingBy(Coverage.Day::symbol, LinkedHashMap::new, Collectors.toList()));
        series = List.copyOf(bySeries.keySet());
        dates = coverage.dates();
        seriesPerCell = divideUp(series.size(), MAX_LINES);
        datesPerCell = divideUp(dates.size(), MAX_COLUMNS);
        lines = divideUp(series.size(), seriesPerCell);
        columns = divideUp(dates.size(), datesPerCell);
        rows = new long[lines * columns];
        daysWithRows = new int[rows.length];
        missingDays = new int[rows.length];
        LocalDate latest = coverage.days().stream()
                .map(Coverage.Day::date)
                .max(LocalDate::compareTo)
                .orElseThrow();
        int index = 0;
        for (List<Coverage.Day> days : bySeries.values()) {
            add(index++ / seriesPerCell * columns, days, latest.minusDays(Checks.LOOK_BACK.toDays()));
        }
    }

    public static Picture of(String table, Coverage coverage) {
        if (coverage.days().isEmpty()) {
            throw new InvalidInputException("There are no rows to draw; try a wider range or other symbols");
        }
        return new CoverageMap(coverage).draw(table);
    }

    /** As in a check, a series is expected from its first day on, and to the end unless it has long been away. */
    private void add(int firstCell, List<Coverage.Day> days, LocalDate recent) {
        LocalDate last = days.get(days.size() - 1).date();
        int end = last.isBefore(recent) ? indexOf(last) + 1 : dates.size();
        for (int date = indexOf(days.get(0).date()); date < end; date++) {
            missingDays[firstCell + date / datesPerCell]++;
        }
        for (Coverage.Day day : days) {
            int cell = firstCell + indexOf(day.date()) / datesPerCell;
            rows[cell] += day.rows();
            daysWithRows[cell]++;
            missingDays[cell]--;
        }
    }

    private int indexOf(LocalDate date) {
        return Collections.binarySearch(dates, date);
    }

    /** The logarithm of a cell's mean rows, or one of the two values below all those. */
    private double valueOf(int cell) {
        if (missingDays[cell] > 0) {
            return MISSING;
        }
        return daysWithRows[cell] == 0 ? NOT_EXPECTED : Math.log10((double) rows[cell] / daysWithRows[cell]);
    }

    private Picture draw(String table) {
        int plotHeight = Math.min(MAX_PLOT_HEIGHT, lines * (lines > 30 ? LABEL_HEIGHT + 1 : MAX_LINE_HEIGHT));
        DoubleSummaryStatistics range = IntStream.range(0, rows.length)
                .mapToDouble(this::valueOf)
                .filter(value -> value >= 0)
                .summaryStatistics();
        // Whole powers of ten, so that small differences stay small.
        int fewest = range.getCount() == 0 ? 0 : (int) Math.floor(range.getMin());
        int most = range.getCount() == 0 ? 0 : (int) Math.ceil(range.getMax());
        LookupPaintScale scale = scale(fewest, Math.max(most, fewest + 1));

        XYBlockRenderer renderer = new XYBlockRenderer();
        renderer.setPaintScale(scale);
        renderer.setBlockWidth(filledShare((double) Picture.PLOT_WIDTH / columns));
        renderer.setBlockHeight(filledShare((double) plotHeight / lines));
        XYPlot plot = Style.plain(new XYPlot(dataset(), dateAxis(), seriesAxis(plotHeight), renderer));
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinesVisible(false);
        JFreeChart chart = Style.chart("Coverage of " + table, subtitle(), plot);
        chart.setAntiAlias(false);
        chart.setTextAntiAlias(true);
        chart.addSubtitle(legend(scale, fewest, most));
        return new Picture(chart, FRAME_HEIGHT + plotHeight);
    }

    private String subtitle() {
        long missing = Arrays.stream(missingDays).asLongStream().sum();
        String shared = seriesPerCell * datesPerCell == 1
                ? ""
                : " A cell holds " + Style.count(seriesPerCell, "series", "series") + " and "
                        + Style.count(datesPerCell, "date", "dates") + ", and is orange if any is missing.";
        return Style.count(series.size(), "series", "series") + " on " + Style.count(dates.size(), "date", "dates")
                + ", "
                + Style.span(dates.get(0), dates.get(dates.size() - 1)) + ". "
                + (missing == 0 ? "No day is" : Style.count(missing, "day is", "days are")) + " missing." + shared;
    }

    private DefaultXYZDataset dataset() {
        // Missing days come last, so that no neighbour's outline covers them.
        int[] order = IntStream.concat(
                        IntStream.range(0, rows.length).filter(cell -> missingDays[cell] == 0),
                        IntStream.range(0, rows.length).filter(cell -> missingDays[cell] > 0))
                .toArray();
        DefaultXYZDataset dataset = new DefaultXYZDataset();
        dataset.addSeries("rows", new double[][] {
            Arrays.stream(order).mapToDouble(cell -> cell % columns).toArray(),
            Arrays.stream(order).map(cell -> cell / columns).asDoubleStream().toArray(),
            Arrays.stream(order).mapToDouble(this::valueOf).toArray()
        });
        return dataset;
    }

    private NumberAxis dateAxis() {
        return Style.slots(
                columns,
                TimeLabels.of(
                        IntStream.range(0, columns)
                                .mapToObj(column ->
                                        dates.get(column * datesPerCell).atStartOfDay())
                                .toList(),
                        columns,
                        true));
    }

    private NumberAxis seriesAxis(int plotHeight) {
        int step = divideUp(lines * LABEL_HEIGHT, plotHeight);
        NumberAxis axis = Style.slots(
                lines,
                IntStream.iterate(0, line -> line < lines, line -> line + step)
                        .mapToObj(line -> new NumberTick(
                                line,
                                Style.shortened(series.get(line * seriesPerCell)),
                                TextAnchor.CENTER_RIGHT,
                                TextAnchor.CENTER,
                                0))
                        .toList());
        axis.setInverted(true);
        return axis;
    }

    private static LookupPaintScale scale(int fewest, int most) {
        LookupPaintScale scale = new LookupPaintScale(MISSING, most, Style.ORANGE);
        scale.add(MISSING, Style.ORANGE);
        scale.add(NOT_EXPECTED, BLANK);
        for (int shade = 0; shade < SHADES; shade++) {
            double share = (double) shade / SHADES;
            scale.add(
                    fewest + share * (most - fewest),
                    new Color(
                            mix(FEWEST.getRed(), MOST.getRed(), share),
                            mix(FEWEST.getGreen(), MOST.getGreen(), share),
                            mix(FEWEST.getBlue(), MOST.getBlue(), share)));
        }
        return scale;
    }

    private LegendTitle legend(LookupPaintScale scale, int fewest, int most) {
        LegendItemCollection items = new LegendItemCollection();
        items.add(swatch("missing", Style.ORANGE));
        if (IntStream.range(0, rows.length).anyMatch(cell -> valueOf(cell) == NOT_EXPECTED)) {
            items.add(swatch("not begun, or ended", BLANK));
        }
        for (int power = fewest; power <= most; power++) {
            items.add(swatch(Style.count((long) Math.pow(10, power), "row", "rows"), scale.getPaint(power)));
        }
        LegendTitle legend = new LegendTitle(() -> items);
        legend.setPosition(RectangleEdge.BOTTOM);
        legend.setItemFont(Style.TEXT);
        legend.setItemPaint(Style.INK);
        legend.setItemLabelPadding(new RectangleInsets(2, 2, 2, 14));
        return legend;
    }

    private static LegendItem swatch(String label, Paint paint) {
        return new LegendItem(label, null, null, null, new Rectangle2D.Double(-6, -6, 12, 12), paint);
    }

    /** A cell that is large enough keeps a white border, of which the library's outline takes a point. */
    private static double filledShare(double points) {
        return points < 10 ? 1 : 1 - 2 / points;
    }

    private static int mix(int from, int to, double share) {
        return (int) Math.round(from + share * (to - from));
    }

    private static int divideUp(int total, int part) {
        return (total + part - 1) / part;
    }
}
