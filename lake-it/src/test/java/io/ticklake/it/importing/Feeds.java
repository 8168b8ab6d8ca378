package io.ticklake.it.importing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.SplittableRandom;

/**
 * CSV files of very uneven size: ten folders of two days, each day with the same number of feeds. The feeds share their
 * symbols and count whole seconds, so many ticks tie across files and only the order of loading sets theirs.
 */
final class Feeds {
    static final int FOLDERS = 10;

    private static final int DAYS_PER_FOLDER = 2;
    private static final int SYMBOLS = 200;
    private static final int SESSION_SECONDS = 23_400;
    private static final int ROW_BYTES = 56;

    private Feeds() {}

    /** Writes at least this many bytes into the folders 0 to 9, and returns the rows that each of them has. */
    static long write(Path root, int files, long bytes) throws IOException {
        int days = FOLDERS * DAYS_PER_FOLDER;
        int feeds = files / days;
        double weights = 0;
        for (int feed = 1; feed <= feeds; feed++) {
            weights += weight(feed, feeds);
        }
        long total = 0;
        for (int day = 0; day < days; day++) {
            Path folder = Files.createDirectories(root.resolve(Integer.toString(day / DAYS_PER_FOLDER)));
            LocalDate date = LocalDate.of(2025, 3, 1).plusDays(day);
            for (int feed = 1; feed <= feeds; feed++) {
                int rows = 1 + (int) ((double) bytes / days / ROW_BYTES * weight(feed, feeds) / weights);
                writeFile(folder.resolve(date + "_feed" + feed + ".csv"), date, rows, total);
                total += rows;
            }
        }
        return total / FOLDERS;
    }

    /** The largest feed has over half of a day's ticks, and lies in the middle of the day's files. */
    private static double weight(int feed, int feeds) {
        return Math.pow(1 + (feed + feeds / 2) % feeds, -2);
    }

    private static void writeFile(Path file, LocalDate date, int rows, long firstId) throws IOException {
        SplittableRandom random = new SplittableRandom(firstId);
        try (Writer out = Files.newBufferedWriter(file, US_ASCII)) {
            out.write("ts,symbol,price,size,venue,trade_id\n");
            long open = date.toEpochDay() * 86_400 + 48_600;
            for (int row = 0; row < rows; row++) {
                out.write((open + (long) row * SESSION_SECONDS / rows) + "000000,SYM" + (100 + random.nextInt(SYMBOLS))
                        + "," + random.nextInt(100, 110) + "." + random.nextInt(1000, 10_000) + ","
                        + random.nextInt(100, 1000) + (random.nextBoolean() ? ",XNYS," : ",ARCX,")
                        + (100_000_000_000_000L + firstId + row) + "\n");
            }
        }
    }
}
