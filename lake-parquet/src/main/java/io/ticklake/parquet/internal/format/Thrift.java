package io.ticklake.parquet.internal.format;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.Allowance;
import java.io.ByteArrayInputStream;
import java.util.Objects;
import org.apache.parquet.format.InterningProtocol;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.protocol.TMap;
import shaded.parquet.org.apache.thrift.protocol.TSet;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads footers and page indexes. Left to itself, Thrift allocates a list of whatever length its input claims. */
public final class Thrift extends TCompactProtocol {
    private static final int MAX_DEPTH = 32;

    // Roughly what each takes on the heap.
    private static final int STRUCT_BYTES = 64;
    private static final int ELEMENT_BYTES = 32;

    // Where a footer has a chunk's encoding_stats: below its list of row groups, and their lists of chunks.
    private static final int CHUNK_METADATA_DEPTH = 6;
    private static final int ENCODING_STATS_ID = 13;
    private static final short UNKNOWN_ID = Short.MAX_VALUE;

    private final Allowance allowance = new Allowance("its metadata");
    private int depth;

    /** No text and no list can be longer than the input. */
    private Thrift(ByteArrayInputStream input, int length) throws TException {
        super(new TIOStreamTransport(new TConfiguration(length, length, MAX_DEPTH + 1), input), length, length);
    }

    /** Fills an empty structure from a range of bytes, or throws a {@link CorruptDataException}. */
    public static <T extends TBase<?, ?>> T read(T structure, byte[] bytes, long offset, int length) {
        try {
            int start = (int) Objects.checkFromIndexSize(offset, length, bytes.length);
            structure.read(new InterningProtocol(new Thrift(new ByteArrayInputStream(bytes, start, length), length)));
            return structure;
        } catch (TException | IndexOutOfBoundsException e) {
            throw new CorruptDataException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public TStruct readStructBegin() throws TException {
        enter(STRUCT_BYTES);
        return super.readStructBegin();
    }

    @Override
    public void readStructEnd() throws TException {
        depth--;
        super.readStructEnd();
    }

    /** Hides {@code encoding_stats}, which we do not need. One encoding there that is newer than the parser would fail the whole footer. */
    @Override
    public TField readFieldBegin() throws TException {
        TField field = super.readFieldBegin();
        return depth == CHUNK_METADATA_DEPTH && field.id == ENCODING_STATS_ID
                ? new TField(field.name, field.type, UNKNOWN_ID)
                : field;
    }

    @Override
    public TList readListBegin() throws TException {
        TList list = super.readListBegin();
        enter((list.size + 1L) * ELEMENT_BYTES);
        return list;
    }

    @Override
    public void readListEnd() {
        depth--;
    }

    @Override
    public TMap readMapBegin() throws TException {
        throw new TException("it holds a map, and Parquet's metadata has none");
    }

    @Override
    public TSet readSetBegin() throws TException {
        throw new TException("it holds a set, and Parquet's metadata has none");
    }

    private void enter(long bytes) throws TException {
        if (++depth > MAX_DEPTH) {
            throw new TException("it is nested over " + MAX_DEPTH + " deep");
        }
        allowance.take(bytes);
    }
}
