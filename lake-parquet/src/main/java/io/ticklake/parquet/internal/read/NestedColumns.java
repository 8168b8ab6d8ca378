package io.ticklake.parquet.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.BitPacking;
import io.ticklake.parquet.internal.encoding.ByteSource;
import io.ticklake.parquet.internal.encoding.RleEncoding;
import io.ticklake.parquet.internal.format.StoredColumn;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;

/** The leaf columns of a nested file in memory, which are read a value at a time. Not thread-safe; close it. */
public final class NestedColumns implements AutoCloseable {
    private final byte[] file;
    private final int dataBytes;
    private final boolean ours;
    private final PageMemory memory = new PageMemory();
    private final PageUnpacker unpacker = new PageUnpacker(memory);
    private final ValueDecoder decoder = new ValueDecoder(memory);
    private final PageHeader header = new PageHeader();
    private final ByteSource body = new ByteSource();
    private final ByteSource levels = new ByteSource();

    /**
     * @param dataBytes where the footer starts, which pads the pages as a {@link ByteSource} needs
     * @param ours whether TickLake wrote the file, so that a page in any encoding but PLAIN has a damaged header
     */
    public NestedColumns(byte[] file, int dataBytes, boolean ours) {
        this.file = file;
        this.dataBytes = dataBytes;
        this.ours = ours;
    }

    /** A reader for a leaf whose levels go up to these. */
    public Leaf leaf(SchemaElement element, int maxRepetition, int maxDefinition) {
        return new Leaf(ParquetTypes.interpret(element, ColumnType.TIMESTAMP_US), maxRepetition, maxDefinition);
    }

    @Override
    public void close() {
        unpacker.close();
    }

    /** One column's entries. Each has two levels, and a value if its definition level is the highest. */
    public final class Leaf {
        private final StoredColumn column;
        private final int maxRepetition;
        private final int maxDefinition;
        private final Vector values;
        private final Vector dictionary;
        private final ByteSource pages = new ByteSource();
        private ColumnMetaData chunk = new ColumnMetaData();
        private int[] repetitions = {};
        private int[] definitions = {};
        private long entriesInLaterPages;
        private int entries;
        private int entry;
        private int value;

        private Leaf(StoredColumn column, int maxRepetition, int maxDefinition) {
            this.column = column;
            this.maxRepetition = maxRepetition;
            this.maxDefinition = maxDefinition;
            this.values = Vector.of(column.column().type());
            this.dictionary = Vector.of(column.column().type());
        }

        /** Moves to the first entry of a chunk. */
        public void start(ColumnMetaData next) {
            long start = Chunk.startOf(next);
            if (start < 0 || start > dataBytes || next.type != column.physical()) {
                throw new CorruptDataException(this + " is placed at byte " + start + " as " + next.type);
            }
            chunk = next;
            pages.point(file, (int) start, dataBytes - (int) start);
            dictionary.clear();
            entriesInLaterPages = next.num_values;
            entries = 0;
            entry = 0;
        }

        public boolean hasEntry() {
            while (entry == entries && entriesInLaterPages > 0) {
                readPage();
            }
            return entry < entries;
        }

        /** The depth of the list that the current entry continues; 0 if it starts a record, or there is none. */
        public int repetition() {
            return hasEntry() ? repetitions[entry] : 0;
        }

        /** How many of the fields around the current entry, of those that may be absent, are there. */
        public int definition() {
            if (!hasEntry()) {
                throw new CorruptDataException(this + " ends before the other columns do");
            }
            return definitions[entry];
        }

        /** Passes an entry that has no value, and must have this definition level. */
        public void skip(int definition) {
            if (definition() != definition) {
                throw new CorruptDataException(this + " disagrees with the columns beside it");
            }
            entry++;
        }

        /** Passes an entry that has a value: a Boolean, Long, Double, BigDecimal, LocalDate, Instant or String. */
        public Object take() {
            skip(maxDefinition);
            Object taken = requireNonNull(Values.get(values, value++));
            if (taken instanceof byte[] bytes) {
                return new String(bytes, UTF_8);
            }
            return taken instanceof Float single ? (Object) single.doubleValue() : taken;
        }

        @Override
        public String toString() {
            return "column '" + column.column().name() + "'";
        }

        private void readPage() {
            header.parse(pages);
            int offset = pages.take(header.storedBytes);
            unpacker.unpack(chunk, header, file, offset, body);
            if (header.type == PageType.DICTIONARY_PAGE) {
                decoder.decodeDictionary(column, body, header.values, dictionary);
            } else if (header.isData()) {
                readLevels(offset);
                readValues();
            }
        }

        private void readLevels(int offset) {
            if (header.values < 0 || header.values > entriesInLaterPages) {
                throw new CorruptDataException("a page of " + this + " claims " + header.values
                        + " values where the footer leaves " + entriesInLaterPages);
            }
            entries = header.values;
            entry = 0;
            entriesInLaterPages -= entries;
            if (definitions.length < entries) {
                memory.require(this, 2L * entries * Integer.BYTES);
                repetitions = new int[entries];
                definitions = new int[entries];
            }
            int repetitionBytes = header.levelBytes - header.nullFlagBytes;
            decodeLevels(maxRepetition, offset, repetitionBytes, repetitions);
            decodeLevels(maxDefinition, offset + repetitionBytes, header.nullFlagBytes, definitions);
        }

        /** A page of version 2 has them at the given place; one of version 1 in its body, after their length. */
        private void decodeLevels(int max, int offset, int length, int[] target) {
            if (max == 0) {
                return;
            } else if (header.type == PageType.DATA_PAGE_V2) {
                levels.point(file, offset, length);
            } else if (header.rleLevels) {
                int stored = body.readInt();
                levels.point(body.array(), body.take(stored), stored);
            } else {
                throw new CorruptDataException("the levels of " + this + " are not run-length encoded");
            }
            RleEncoding.decode(levels, BitPacking.widthOf(max), target, entries);
        }

        private void readValues() {
            Encoding encoding = header.encoding;
            if (encoding == null || (ours && encoding != Encoding.PLAIN)) {
                throw new CorruptDataException("a page of " + this + " is in the unexpected encoding " + encoding);
            }
            int present = 0;
            for (int i = 0; i < entries; i++) {
                present += definitions[i] == maxDefinition ? 1 : 0;
            }
            memory.requireRows(values, present);
            values.clear();
            value = 0;
            if (present > 0 && header.isCoded()) {
                decoder.lookUp(dictionary, body, present, values);
            } else if (present > 0) {
                decoder.decode(column, encoding, body, present, values);
            }
        }
    }
}
