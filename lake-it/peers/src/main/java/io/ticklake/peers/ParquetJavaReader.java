package io.ticklake.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;

/** Reads a Parquet file through parquet-java. */
public final class ParquetJavaReader {
    private final Configuration configuration = new Configuration();

    /** Where the page indexes disagree with the values, by parquet-java's own validator. */
    public List<String> indexViolations(Path file) throws IOException {
        return ColumnIndexValidator.checkContractViolations(new LocalInputFile(file)).stream()
                .map(Object::toString)
                .toList();
    }

    /** How many rows the page indexes leave for the values of a double column from a bound on. */
    public Long rowsLeftFrom(Path file, String column, Double bound) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder()
                .withRecordFilter(FilterCompat.get(FilterApi.gtEq(FilterApi.doubleColumn(column), bound)))
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
            return reader.getFilteredRecordCount();
        }
    }

    /** The values of an int64 column from a bound on, as left by statistics and page indexes alone. Checks CRCs. */
    public List<Long> pagesFrom(Path file, String column, Long bound) throws IOException {
        List<Long> values = new ArrayList<>();
        try (ParquetReader<Group> reader = ParquetReader.builder(
                        new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
                .withConf(configuration)
                .withFilter(FilterCompat.get(FilterApi.gtEq(FilterApi.longColumn(column), bound)))
                .useRecordFilter(false)
                .usePageChecksumVerification(true)
                .build()) {
            for (Group row = reader.read(); row != null; row = reader.read()) {
                values.add(row.getLong(column, 0));
            }
        }
        return values;
    }
}
