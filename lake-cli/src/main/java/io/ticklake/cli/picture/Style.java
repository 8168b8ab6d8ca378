package io.ticklake.cli.picture;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Stroke;
import java.awt.geom.Rectangle2D;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;

/** What all pictures share. Blue and orange stay apart with every common kind of colour blindness. */
final class Style {
    static final Color BLUE = new Color(0x0072B2);
    static final Color ORANGE = new Color(0xE66100);
    static final Color INK = new Color(0x333333);
    static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
    static final Stroke THIN = new BasicStroke(0.5f);

    private static final Color GRID = new Color(0xDDDDDD);
    private static final int MAX_NAME_LENGTH = 32;

    private Style() {}

    static JFreeChart chart(String title, String subtitle, XYPlot plot) {
        JFreeChart chart = new JFreeChart(null, TEXT, plot, false);
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(8, 6, 4, 20));
        chart.getRenderingHints().put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        chart.setTitle(heading(title, TEXT.deriveFont(Font.BOLD, 16)));
        chart.addSubtitle(heading(subtitle, TEXT.deriveFont(12f)));
        return chart;
    }

    static XYPlot plain(XYPlot plot) {
        plot.setBackgroundPaint(Color.WHITE);
        plot.setOutlinePaint(Color.GRAY);
        plot.setOutlineStroke(THIN);
        plot.setDomainGridlinePaint(GRID);
        plot.setDomainGridlineStroke(THIN);
        plot.setRangeGridlinePaint(GRID);
        plot.setRangeGridlineStroke(THIN);
        return plot;
    }

    static <A extends ValueAxis> A plain(A axis) {
        axis.setAxisLineVisible(false);
        axis.setTickMarkStroke(THIN);
        axis.setTickLabelFont(TEXT);
        axis.setTickLabelPaint(INK);
        axis.setLabelFont(TEXT);
        axis.setLabelPaint(INK);
        return axis;
    }

    /** An axis of slots from 0, which has just these labels. */
    static NumberAxis slots(int count, List<NumberTick> labels) {
        @SuppressWarnings("serial")
        NumberAxis axis = new NumberAxis() {
            @Override
            public List<NumberTick> refreshTicks(
                    Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
                return labels;
            }
        };
        axis.setRange(-0.5, count - 0.5);
        return plain(axis);
    }

    static String span(LocalDate first, LocalDate last) {
        return first.equals(last) ? first.toString() : first + " to " + last;
    }

    static String count(long number, String one, String several) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : several);
    }

    /** A series' name, cut in the middle if it would crowd out the plot. */
    static String shortened(String name) {
        int half = MAX_NAME_LENGTH / 2;
        return name.length() <= MAX_NAME_LENGTH
                ? name
                : name.substring(0, half) + "…" + name.substring(name.length() - half);
    }

    private static TextTitle heading(String text, Font font) {
        TextTitle title = new TextTitle(text, font);
        title.setPaint(INK);
        title.setHorizontalAlignment(HorizontalAlignment.LEFT);
        title.setTextAlignment(HorizontalAlignment.LEFT);
        title.setPadding(1, 8, 3, 0);
        return title;
    }
}
