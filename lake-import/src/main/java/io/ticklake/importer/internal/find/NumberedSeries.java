package io.ticklake.importer.internal.find;

import static java.util.Objects.requireNonNull;

import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.unpack.FileNames;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers in file names: the ones that are missing from a series. */
final class NumberedSeries {
    private static final Pattern LAST_NUMBER = Pattern.compile("(?<![\\p{Lu}\\d])(\\d{1,5})(\\D*)$");
    /** Weekends and holidays are no gaps, so a name that ends in a date is not part of a series. */
    private static final Pattern ENDS_IN_DATE = Pattern.compile(".*(?<!\\d)(19|20)\\d\\d([-_.]\\d\\d){1,2}\\D*");

    private static final int MAX_SHOWN = 10;

    private NumberedSeries() {}

    /** A note for each series of files, alike but for one number, that lacks some between its first and last. */
    static List<String> gaps(List<String> files) {
        Map<String, TreeSet<Integer>> series = new LinkedHashMap<>();
        for (String file : files) {
            String fileName = FileNames.nameOf(file.replace(File.separatorChar, '/'));
            String stem = Names.stem(fileName);
            Matcher number = LAST_NUMBER.matcher(stem);
            if (number.find() && !ENDS_IN_DATE.matcher(stem).matches()) {
                int stemStart = file.length() - fileName.length();
                String name = new StringBuilder(file)
                        .replace(stemStart + number.start(1), stemStart + number.end(1), "N")
                        .toString();
                series.computeIfAbsent(name, key -> new TreeSet<>()).add(Integer.parseInt(number.group(1)));
            }
        }
        List<String> notes = new ArrayList<>();
        series.forEach((name, numbers) -> {
            List<String> missing = new ArrayList<>();
            for (int number : numbers.headSet(numbers.last())) {
                int next = requireNonNull(numbers.higher(number));
                if (next > number + 1) {
                    missing.add((number + 1) + (next > number + 2 ? " to " + (next - 1) : ""));
                }
            }
            if (!missing.isEmpty()) {
                notes.add("The series " + name + " has a gap: N = "
                        + String.join(", ", missing.subList(0, Math.min(MAX_SHOWN, missing.size())))
                        + (missing.size() > MAX_SHOWN ? " and more are" : " is") + " missing");
            }
        });
        return notes;
    }
}
