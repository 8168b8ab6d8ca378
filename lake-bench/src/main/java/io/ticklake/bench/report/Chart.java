package io.ticklake.bench.report;

import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.StandardChartTheme;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.StatisticalBarRenderer;
import org.jfree.data.statistics.DefaultStatisticalCategoryDataset;

/** Horizontal bars in groups, with error bars. */
final class Chart {
    private static final int WIDTH = 880;

    /** Colours that colour-blind readers can tell apart. */
    private static final List<Color> COLOURS = Stream.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9)
            .map(Color::new)
            .toList();

    private final String name;
    private final String title;
    private final String unit;
    private final DefaultStatisticalCategoryDataset bars = new DefaultStatisticalCategoryDataset();

    Chart(String name, String title, String unit) {
        this.name = name;
        this.title = title;
        this.unit = unit;
    }

    void add(String group, String series, Figure value) {
        Double deviation = value.deviation() == 0 ? null : value.deviation();
        bars.add((Number) value.mean(), deviation, series, group);
    }

    String title() {
        return title;
    }

    /** From the page's folder. */
    String path() {
        return "benchmarks/" + name + ".png";
    }

    void save(Path file) throws IOException {
        StatisticalBarRenderer renderer = new StatisticalBarRenderer();
        CategoryPlot plot = new CategoryPlot(bars, new CategoryAxis(), new NumberAxis(unit), renderer);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
        plot.getDomainAxis().setMaximumCategoryLabelWidthRatio(0.5f);
        plot.getDomainAxis().setCategoryMargin(0.3);
        JFreeChart chart = new JFreeChart(title, JFreeChart.DEFAULT_TITLE_FONT, plot, bars.getRowCount() > 1);
        theme().apply(chart);
        renderer.setItemMargin(0);
        for (int series = 0; series < bars.getRowCount(); series++) {
            renderer.setSeriesPaint(series, COLOURS.get(series));
        }
        int height = 130 + bars.getColumnCount() * (14 + 12 * bars.getRowCount());
        ChartUtils.saveChartAsPNG(file.toFile(), chart, WIDTH, height);
    }

    private static StandardChartTheme theme() {
        StandardChartTheme theme = new StandardChartTheme("plain");
        theme.setExtraLargeFont(new Font(Font.SANS_SERIF, Font.BOLD, 16));
        theme.setLargeFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
        theme.setRegularFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
        theme.setPlotBackgroundPaint(Color.WHITE);
        theme.setPlotOutlinePaint(Color.LIGHT_GRAY);
        theme.setRangeGridlinePaint(Color.GRAY);
        theme.setErrorIndicatorPaint(Color.BLACK);
        return theme;
    }
}
