package io.ticklake.txlog.internal.action;

import java.util.List;
import java.util.Map;

/** What an engine must understand to read the table, and to write it. Features are listed from reader 3 and writer 7. */
public record Protocol(
        int minReaderVersion, int minWriterVersion, List<String> readerFeatures, List<String> writerFeatures)
        implements Action {
    /** What our tables ask for: little enough that every engine reads and writes them. */
    public static final Protocol BASIC = new Protocol(1, 2, List.of(), List.of());

    public static final int READER_WITH_FEATURES = 3;
    public static final int WRITER_WITH_FEATURES = 7;

    static Protocol from(Fields fields) {
        return new Protocol(
                fields.count("minReaderVersion"),
                fields.count("minWriterVersion"),
                fields.strings("readerFeatures"),
                fields.strings("writerFeatures"));
    }

    @Override
    public Map<String, Object> toRow() {
        return Map.of(
                "protocol",
                Json.object(
                        "minReaderVersion",
                        minReaderVersion,
                        "minWriterVersion",
                        minWriterVersion,
                        "readerFeatures",
                        minReaderVersion < READER_WITH_FEATURES ? null : readerFeatures,
                        "writerFeatures",
                        minWriterVersion < WRITER_WITH_FEATURES ? null : writerFeatures));
    }
}
