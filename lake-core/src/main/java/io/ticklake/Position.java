package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far a {@link LiveCursor} has got. Save its {@link #toString() text}, and {@link Follow#resumeAt resume} there in any process.
 *
 * @param time all ticks before it have been handed on
 * @param ticksAtTime how many ticks of that very time have been handed on too
 * @param versions the version that the cursor had reached in each of its tables
 * @param sources 16 hexadecimal digits that stand for the tables, filters and steps, and for the commits of those versions
 */
public record Position(Instant time, long ticksAtTime, List<Long> versions, String sources) {
    private static final Pattern TEXT = Pattern.compile("([^/]+)/(\\d{1,18})/([\\d,]+)/(\\p{XDigit}{16})");

    /** Copies the versions. */
    public Position {
        versions = List.copyOf(versions);
    }

    /**
     * The position with this text. White space around it is ignored.
     *
     * @throws InvalidInputException if it is not the whole text of a position
     */
    public static Position parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        String problem = "'" + text.strip() + "' is no position; one looks like "
                + new Position(Instant.parse("2025-03-14T14:30:00Z"), 2, List.of(17L, 4L), "5f0c1a9e7b3d2c48");
        if (!parts.matches()) {
            throw new InvalidInputException(problem);
        }
        try {
            return new Position(
                    Instant.parse(parts.group(1)),
                    Long.parseLong(parts.group(2)),
                    Stream.of(parts.group(3).split(",", -1)).map(Long::valueOf).toList(),
                    parts.group(4));
        } catch (DateTimeParseException | NumberFormatException e) {
            throw new InvalidInputException(problem, e);
        }
    }

    /** One short line, which {@link #parse} reads. */
    @Override
    public String toString() {
        return time + "/" + ticksAtTime + "/"
                + versions.stream().map(String::valueOf).collect(Collectors.joining(",")) + "/" + sources;
    }
}
