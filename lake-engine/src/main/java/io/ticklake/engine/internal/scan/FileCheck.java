package io.ticklake.engine.internal.scan;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import java.util.List;
import java.util.Optional;

/** Reads a data file to find damage in it. */
public final class FileCheck {
    private static final int BATCH_ROWS = 8192;

    private FileCheck() {}

    /** What is wrong with a file's footer and deletion vector and, if asked, with its columns' types and its pages. */
    public static Optional<String> faultInside(FileSet fileSet, FileEntry file, boolean checkTypes, boolean readPages) {
        String location = fileSet.folder().locate(file);
        try {
            Footers footers = new Footers(fileSet);
            ParquetFile footer = footers.open(file);
            List<RowGroup> groups = footers.rowGroups(file, footer);
            if (checkTypes) {
                // Finding a column checks that the file holds it as a type that the table can read.
                groups.forEach(group -> fileSet.table().schema().columns().forEach(group::chunk));
            }
            if (readPages) {
                readEveryPage(fileSet, footer, groups.size());
            }
            return Optional.empty();
        } catch (CorruptDataException | NotFoundException | UnsupportedFeatureException e) {
            String message = String.valueOf(e.getMessage());
            return Optional.of(message.contains(location) ? message : location + ": " + message);
        }
    }

    /** By the file's own schema, since an old version may have had other columns. Decoding checks each page's CRC. */
    private static void readEveryPage(FileSet fileSet, ParquetFile footer, int rowGroups) {
        Batch batch = new Batch(footer.schema());
        try (PartReader reader = new PartReader(fileSet)) {
            for (int index = 0; index < rowGroups; index++) {
                RowGroup group = new RowGroup(footer, index);
                reader.start(
                        new Part(Pruning.plan(fileSet, group, footer.schema().columns(), Predicate.constant(true))));
                do {
                    batch.clear();
                } while (reader.read(batch, BATCH_ROWS) == BATCH_ROWS);
            }
        }
    }
}
