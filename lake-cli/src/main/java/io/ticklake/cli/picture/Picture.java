package io.ticklake.cli.picture;

import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.export.internal.OutputFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;

/** A chart that is ready to be drawn. Its sizes are in points, each of which becomes two pixels, for sharp screens. */
public final class Picture {
    static final int WIDTH = 1000;

    /** About what the axes' labels leave of the width. */
    static final int PLOT_WIDTH = 880;

    private static final int PIXELS_PER_POINT = 2;

    private final JFreeChart chart;
    private final int height;

    Picture(JFreeChart chart, int height) {
        this.chart = chart;
        this.height = height;
    }

    /** Call it first. It makes Java draw without a display, and refuses a machine on which it cannot draw text. */
    public static void requireFonts() {
        System.setProperty("java.awt.headless", "true");
        try {
            new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics().drawString("0", 0, 0);
        } catch (RuntimeException | InternalError | LinkageError e) {
            throw new UnsupportedFeatureException("A picture needs a font, and Java can load none on this machine."
                    + " Install fontconfig and a font, as with 'apt install fontconfig fonts-dejavu-core'");
        }
    }

    /** Writes a PNG file, whole or not at all. */
    public void writeTo(Path file) {
        ImageIO.setUseCache(false);
        try {
            OutputFile.write(
                    file,
                    ChartUtils.encodeAsPNG(chart.createBufferedImage(
                            WIDTH * PIXELS_PER_POINT, height * PIXELS_PER_POINT, WIDTH, height, null)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
