package io.ticklake.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Keys and values for the commit or the tag that a command makes. */
final class MetadataOption {
    @Option(names = "--meta", paramLabel = "KEY=VALUE", description = "Record this with it; may be repeated.")
    Map<String, String> values = new LinkedHashMap<>();

    /** Metadata as a cell of a listing, which is empty if there is none. */
    static @Nullable Map<String, String> cell(Map<String, String> metadata) {
        return metadata.isEmpty() ? null : metadata;
    }
}
