package io.ticklake.importer.internal.text;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.value.DecimalMark;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Delimited text. Decompressing and cutting it into blocks happen in order; parsing them does not. */
public final class TextSource implements Source {
    private final InputStream bytes;
    private final DoubleSupplier progress;
    private final Blocks blocks;
    private final Dialect dialect;
    private final @Nullable Report report;
    private final Header header;
    private final @Nullable DecimalMark givenMark;
    private final List<String> notes = new ArrayList<>();
    private final RawRows sample;
    private boolean sampleGiven;

    /** Reads the first block. If that fails, the caller closes the stream. */
    public TextSource(InputStream bytes, DoubleSupplier progress, TextOptions options) throws IOException {
        this.bytes = bytes;
        this.progress = progress;
        this.blocks = new Blocks(new InputStreamReader(bytes, options.encoding().newDecoder()));
        blocks.skipLines(options.skipLines());
        String head = blocks.head();
        if (head.isEmpty() && options.names().isEmpty()) {
            throw new InvalidInputException("it is empty");
        }
        this.dialect = Dialect.of(head, options.delimiter());
        if (options.records() == null) {
            this.report = null;
            this.header = Header.find(dialect.firstLines(head, blocks.line()), options);
            if (header.line() != null) {
                blocks.skipLines(header.line().nextNumber() - blocks.line());
            }
            Blocks.Block first = blocks.next(dialect);
            this.sample = new TextRows(first == null ? new Tokenizer(1) : tokenize(dialect, first), header);
        } else {
            this.report = new Report(options.records(), dialect);
            RawRows first = null;
            for (Blocks.Block block; first == null && (block = blocks.next(dialect)) != null; ) {
                first = report.select(tokenize(dialect, block));
            }
            this.header = report.header();
            this.sample = requireNonNull(first);
        }
        this.givenMark = options.decimalMark();
        if (header.line() != null
                && !options.names().isEmpty()
                && !header.line().names().containsAll(header.names())) {
            notes.add("The line '" + String.join(",", header.line().cells())
                    + "' was passed over as a header or a title; the columns have the given names");
        }
    }

    @Override
    public List<Field> fields() {
        return header.names().stream().map(Field::text).toList();
    }

    @Override
    public RawRows sample() {
        return sample;
    }

    @Override
    public @Nullable Supplier<RawRows> next() throws IOException {
        if (!sampleGiven) {
            sampleGiven = true;
            return () -> sample;
        }
        Blocks.Block block = blocks.next(dialect);
        if (block == null) {
            return null;
        } else if (report == null) {
            return () -> new TextRows(tokenize(dialect, block), header);
        }
        RawRows rows = requireNonNull(report.select(tokenize(dialect, block)));
        return () -> rows;
    }

    @Override
    public double progress() {
        return progress.getAsDouble();
    }

    @Override
    public DecimalMark decimalMark(IntPredicate fields) {
        return givenMark != null ? givenMark : DecimalMarks.of(sample, header.names(), fields, dialect.delimiter());
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private static Tokenizer tokenize(Dialect dialect, Blocks.Block block) {
        return new Tokenizer(block.firstLine()).read(dialect, block);
    }
}
