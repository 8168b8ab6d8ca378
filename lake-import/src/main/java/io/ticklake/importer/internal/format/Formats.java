package io.ticklake.importer.internal.format;

import io.ticklake.importer.internal.columnar.ArrowSource;
import io.ticklake.importer.internal.columnar.ParquetSource;
import io.ticklake.importer.internal.hdf5.HdfSource;
import io.ticklake.importer.internal.json.JsonSource;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.importer.internal.unpack.Member;
import java.io.IOException;
import java.util.List;

/** All formats, in the order in which they are asked. Whatever no other one recognises is delimited text. */
public final class Formats {
    private static final List<Format> ALL = List.of(
            new Format(
                    ParquetSource::recognises, (file, asked) -> ParquetSource.open(file, asked.label(), asked.keeps())),
            new Format(
                    ArrowSource::recognises, (file, asked) -> new ArrowSource(file, asked.keeps(), asked.progress())),
            new Format(HdfSource::recognises, (file, asked) -> new HdfSource(file, asked.key(), asked.keeps())),
            new Format(JsonSource::recognises, (file, asked) -> JsonSource.open(file, asked.keeps(), asked.progress())),
            new Format(file -> true, (file, asked) -> new TextSource(file.stream(), asked.progress(), asked.text())));

    private Formats() {}

    public static Source open(Member file, Format.Request request) throws IOException {
        return ALL.stream()
                .filter(format -> format.recognises().test(file))
                .findFirst()
                .orElseThrow()
                .opener()
                .open(file, request);
    }
}
