package io.ticklake.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The generated part of one section: paragraphs, tables and charts. */
final class Block {
    private final StringBuilder markdown = new StringBuilder();
    private final List<Chart> charts = new ArrayList<>();
    private @Nullable Block summary;

    /** A constant's name as words. */
    static String label(Enum<?> constant) {
        return constant.name().charAt(0)
                + constant.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static String verdict(boolean met) {
        return met ? "met" : "**not met**";
    }

    void text(String paragraph) {
        markdown.append('\n').append(paragraph).append('\n');
    }

    /** Says, here and on the console, what was not measured. */
    void skipped(String what) {
        System.out.println("SKIPPED " + what);
        text("Skipped: " + what + ".");
    }

    /** Begins a table, whose first column holds names and the others figures. */
    void table(String... headings) {
        markdown.append('\n');
        row((Object[]) headings);
        markdown.append("| --- |").append(" ---: |".repeat(headings.length - 1)).append('\n');
    }

    void row(Object... cells) {
        markdown.append(Stream.of(cells).map(Block::cell).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    void chart(Chart chart) {
        charts.add(chart);
        text("![" + chart.title() + "](" + chart.path() + ")");
    }

    /** What the README says of this section. */
    void summary(Block text) {
        summary = text;
    }

    @Nullable
    Block summary() {
        return summary;
    }

    String markdown() {
        return markdown.toString();
    }

    List<Chart> charts() {
        return charts;
    }

    private static String cell(Object value) {
        if (value instanceof Number number) {
            return Figure.text(number.doubleValue());
        }
        return value instanceof Enum<?> constant ? label(constant) : value.toString();
    }
}
