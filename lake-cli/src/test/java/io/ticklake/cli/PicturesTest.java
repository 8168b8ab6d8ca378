package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class PicturesTest extends QueryFixture {
    private static final int BLUE = 0x0072B2;
    private static final int ORANGE = 0xE66100;
    private static final int PALE_BLUE = 0x80B8D8;
    private static final int PALE_ORANGE = 0xF2B080;

    /** The pixels of a map's legend, at the bottom. */
    private static final int LEGEND = 50;

    @Test
    void candlesStandSideBySideAcrossAWeekendAtTheirPricesAndOverTheirVolumes() throws IOException {
        table(
                "t",
                "ts,symbol,price,size / 2025-03-07T20:59:00Z,A,10,100 / 2025-03-07T20:59:30Z,A,14,100"
                        + " / T13:30:00,A,14,50 / T13:30:30,A,12,50");

        BufferedImage image = draw("bars lake/t");

        Rectangle rising = boundsOf(BLUE, image, 0);
        Rectangle falling = boundsOf(ORANGE, image, 0);
        assertThat(falling.x).isBetween(rising.x + rising.width, rising.x + 2 * rising.width);
        assertThat(falling.y).isCloseTo(rising.y, within(2));
        assertThat(2 * falling.height).isCloseTo(rising.height, within(6));
        Rectangle more = boundsOf(PALE_BLUE, image, 0);
        Rectangle less = boundsOf(PALE_ORANGE, image, 0);
        assertThat(more.y).isGreaterThan(rising.y + rising.height);
        assertThat(more.getCenterX()).isCloseTo(rising.getCenterX(), within(2.0));
        assertThat(2 * less.height).isCloseTo(more.height, within(6));
    }

    @Test
    void eachSeriesHasAPanelOverTheSameTimes() throws IOException {
        table("t", "ts,symbol,price / T10:00:00,A,1 / T10:00:30,A,2 / T10:00:00,B,900 / T10:00:30,B,800");

        BufferedImage image = draw("bars lake/t");

        Rectangle first = boundsOf(BLUE, image, 0);
        Rectangle second = boundsOf(ORANGE, image, 0);
        assertThat(second.y).isGreaterThan(first.y + first.height);
        assertThat(second.x).isCloseTo(first.x, within(1));
    }

    @Test
    void theAxisIsInTheSessionsZoneUnlessAnotherIsAskedFor() throws IOException {
        table("t", "ts,symbol,price / T14:00:00,A,1 / T14:01:00,A,1", "--session", "America/New_York");

        int[] usual = axisOf(draw("bars lake/t"));

        assertThat(axisOf(draw("bars lake/t --display-zone America/New_York"))).isEqualTo(usual);
        assertThat(axisOf(draw("bars lake/t --display-zone Asia/Tokyo"))).isNotEqualTo(usual);
    }

    @Test
    void aMissingDayIsOneOrangeCellInItsPlace() throws IOException {
        table(
                "t",
                "ts,symbol,price / " + days("A", 10, 11, 12, 13) + " / " + days("B", 10, 11, 13) + " / "
                        + days("C", 11, 12, 13));

        BufferedImage image = draw("coverage lake/t");

        Rectangle missing = boundsOf(ORANGE, image, LEGEND);
        Rectangle notBegun = boundsOf(0xF0F0F0, image, LEGEND);
        assertThat(missing.width).isCloseTo(notBegun.width, within(4));
        assertThat(missing.x - notBegun.x).isCloseTo(2 * missing.width, within(12));
        assertThat(notBegun.y - missing.y).isCloseTo(missing.height, within(6));
        assertThat(boundsOf(ORANGE, draw("coverage lake/t --symbols A,C"), LEGEND)
                        .isEmpty())
                .isTrue();
    }

    @Test
    void oneMissingDayAmongThousandsOfSymbolsStillShows() throws IOException {
        table(
                "t",
                "ts,symbol,price / "
                        + IntStream.range(1000, 4000)
                                .mapToObj(id -> id == 2500 ? days("S" + id, 10, 12) : days("S" + id, 10, 11, 12))
                                .collect(Collectors.joining(" / ")));

        BufferedImage image = draw("coverage lake/t");

        Rectangle missing = boundsOf(ORANGE, image, LEGEND);
        assertThat(missing.height).isBetween(4, 12);
        assertThat(missing.getCenterY() / image.getHeight()).isCloseTo(0.5, within(0.02));
    }

    @Test
    void whatCannotBeDrawnIsRefusedAndLeavesTheOldFile() throws IOException {
        run("generate lake/t --sessions 1 --events 2000");
        Path file = Files.writeString(folder.resolve("old.png"), "old");
        String out = " --out " + file;

        assertThat(failure("bars lake/t --every 1h" + out)).contains("6 series", "--symbols");
        assertThat(failure("bars lake/t --symbols BAGO --every 1s --fill-gaps" + out))
                .contains("1500 bars", "--every");
        assertThat(failure("bars lake/t --from 2030-01-01" + out)).contains("no bars to draw");
        assertThat(failure("coverage lake/t --from 2030-01-01" + out)).contains("no rows to draw");
        assertThat(badUsage("bars lake/t --wide close" + out)).contains("--wide");
        assertThat(badUsage("scan lake/t" + out)).contains("Only bars and coverage");
        assertThat(badUsage("check lake/t" + out)).contains("Only bars and coverage");
        assertThat(failure("bars lake/t --symbols BAGO --out lake/t/a.png")).contains("table");
        assertThat(file).hasContent("old");
    }

    private BufferedImage draw(String line) throws IOException {
        Path file = folder.resolve("picture.png");
        run(line + " --out " + file);
        return ImageIO.read(file.toFile());
    }

    private static String days(String symbol, int... ofMarch) {
        return IntStream.of(ofMarch)
                .mapToObj(day -> "2025-03-" + day + "T10:00:00Z," + symbol + ",1")
                .collect(Collectors.joining(" / "));
    }

    private static int[] axisOf(BufferedImage image) {
        return image.getRGB(0, image.getHeight() - 40, image.getWidth(), 40, null, 0, image.getWidth());
    }

    /** Where an image has areas of a colour, above a margin. A single pixel may be the smoothed edge of something else. */
    private static Rectangle boundsOf(int colour, BufferedImage image, int bottomMargin) {
        int width = image.getWidth();
        int[] pixels = image.getRGB(0, 0, width, image.getHeight() - bottomMargin, null, 0, width);
        Rectangle bounds = new Rectangle(0, 0, -1, -1);
        int opaque = 0xFF000000 | colour;
        for (int at = 0; at < pixels.length - width - 1; at++) {
            if (pixels[at] == opaque && pixels[at + 1] == opaque && pixels[at + width] == opaque) {
                bounds.add(new Rectangle(at % width, at / width, 2, 2));
            }
        }
        return bounds;
    }
}
