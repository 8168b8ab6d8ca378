package io.ticklake.bench.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StackedBarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;

/** Panels of labelled horizontal bars, one below another, each with a scale of its own. */
final class Chart {
    private static final int WIDTH = 880;
    private static final int NAMES_WIDTH = 250;
    private static final int TITLE_HEIGHT = 40;
    private static final int BAR_HEIGHT = 21;
    private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    private static final Color OURS = new Color(0x0072B2);
    private static final Color THEIRS = new Color(0xB0B0B0);

    private final String name;
    private final String title;
    private final Map<String, DefaultCategoryDataset> panels = new LinkedHashMap<>();

    Chart(String name, String title) {
        this.name = name;
        this.title = title;
    }

    void add(String panel, String bar, Figure millis, boolean ours) {
        panels.computeIfAbsent(panel, first -> new DefaultCategoryDataset())
                .addValue((Number) millis.mean(), ours, bar);
    }

    String title() {
        return title;
    }

    /** From the page's folder. */
    String path() {
        return "benchmarks/" + name + ".png";
    }

    void save(Path file) throws IOException {
        BufferedImage image = new BufferedImage(
                WIDTH, panels.values().stream().mapToInt(Chart::height).sum(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        panels.forEach((heading, bars) -> {
            panel(heading, bars).draw(graphics, new Rectangle(WIDTH, height(bars)));
            graphics.translate(0, height(bars));
        });
        graphics.dispose();
        ImageIO.write(image, "png", file.toFile());
    }

    private static int height(DefaultCategoryDataset bars) {
        return TITLE_HEIGHT + BAR_HEIGHT * bars.getColumnCount();
    }

    private static JFreeChart panel(String heading, DefaultCategoryDataset bars) {
        CategoryAxis names = new CategoryAxis();
        names.setTickLabelFont(TEXT);
        names.setMaximumCategoryLabelWidthRatio(1);
        names.setTickMarksVisible(false);
        NumberAxis millis = new NumberAxis();
        millis.setVisible(false);
        millis.setUpperMargin(0.15);
        AxisSpace space = new AxisSpace();
        space.setLeft(NAMES_WIDTH);
        CategoryPlot plot = new CategoryPlot(bars, names, millis, renderer(bars));
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setFixedDomainAxisSpace(space);
        plot.setRangeGridlinesVisible(false);
        plot.setOutlineVisible(false);
        JFreeChart chart = new JFreeChart(heading, TEXT.deriveFont(Font.BOLD, 15), plot, false);
        chart.getTitle().setHorizontalAlignment(HorizontalAlignment.LEFT);
        chart.getTitle().setPadding(8, 12, 0, 0);
        chart.setBackgroundPaint(Color.WHITE);
        return chart;
    }

    /** Each name has a value in only one of the two series, so stacking them gives it one bar in that series' colour. */
    private static BarRenderer renderer(DefaultCategoryDataset bars) {
        BarRenderer renderer = new StackedBarRenderer();
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        renderer.setSeriesPaint(bars.getRowIndex(true), OURS);
        renderer.setSeriesPaint(bars.getRowIndex(false), THEIRS);
        renderer.setDefaultItemLabelGenerator(
                new StandardCategoryItemLabelGenerator("{2} ms", NumberFormat.getIntegerInstance(Locale.US)));
        renderer.setDefaultItemLabelFont(TEXT);
        renderer.setDefaultItemLabelsVisible(true);
        renderer.setDefaultPositiveItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        return renderer;
    }
}
