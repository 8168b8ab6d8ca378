package io.ticklake.it.fuzz;

import io.ticklake.error.TickLakeException;
import java.util.List;

/** One family of parsers, as a fuzzer drives it. */
interface Target {
    List<String> NAMES = List.of(
            "pages",
            "footers",
            "checksums",
            "commits",
            "checkpoints",
            "vectors",
            "filters",
            "times",
            "text",
            "archives",
            "json",
            "dbn");

    /** The heap in which every input must be read or refused. */
    String SMALL_HEAP = "-Xmx192m";

    static Target named(String name) {
        return switch (name) {
            case "pages" -> new PageTarget();
            case "footers" -> new FooterTarget();
            case "checksums" -> new ChecksumTarget();
            case "commits" -> new LogTarget.Commits();
            case "checkpoints" -> new LogTarget.Checkpoints();
            case "vectors" -> new VectorTarget();
            case "times" -> new TimeTarget();
            case "text" -> new TextTarget();
            case "archives" -> new ArchiveTarget();
            case "json" -> new JsonLinesTarget();
            case "dbn" -> new DbnTarget();
            case "filters" -> new FilterTarget();
            default -> throw new IllegalArgumentException("No target is named " + name + "; choose from " + NAMES);
        };
    }

    /** Sound inputs, which {@link #read} takes without an error. */
    List<byte[]> seeds();

    /** Returns, or refuses the input with a TickLakeException. Anything else is a finding. */
    void read(byte[] input);

    /** Throws only for a finding, as is an Error that a refusal hides among its causes. */
    default void readOrRefuse(byte[] input) {
        try {
            read(input);
        } catch (TickLakeException refusal) {
            for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
                if (cause instanceof Error hidden) {
                    throw hidden;
                }
            }
        }
    }
}
