package io.ticklake.parquet.internal.read;

import io.ticklake.error.CorruptDataException;
import io.ticklake.parquet.internal.encoding.ByteSource;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * A page's header, parsed in place from Thrift's compact protocol. There is one for every two thousand values, and
 * parquet-java's parser would allocate more for them than a replay does for all else.
 */
final class PageHeader {
    private static final int STOP = 0;
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int I16 = 4;
    private static final int I64 = 6;
    private static final int BINARY = 8;
    private static final int STRUCT = 12;
    private static final int MAX_DEPTH = 4;

    // A field's key is 100 times the Thrift id of the struct that holds it, plus its own id.
    private static final int DATA_V1 = 500;
    private static final int DICTIONARY = 700;
    private static final int DATA_V2 = 800;

    @Nullable
    PageType type;

    @Nullable
    Encoding encoding;

    /** As it is stored, which also tells an encoding that Parquet gained after its Java library. */
    int encodingNumber;

    int plainBytes;
    int storedBytes;
    int values;
    boolean hasCrc;
    int crc;

    /** Whether a version 1 page's null flags are run-length encoded, as all current writers' are. */
    boolean rleLevels;

    /** The length of a version 2 page's levels, which are never compressed. Its null flags are the last of them. */
    int levelBytes;

    int nullFlagBytes;

    boolean compressed;

    void parse(ByteSource source) {
        type = null;
        encoding = null;
        encodingNumber = -1;
        plainBytes = -1;
        storedBytes = -1;
        values = -1;
        hasCrc = false;
        rleLevels = true;
        levelBytes = 0;
        nullFlagBytes = 0;
        compressed = true;
        parseStruct(source, 0, 0);
        if (type == null
                || plainBytes < 0
                || storedBytes < 0
                || nullFlagBytes < 0
                || levelBytes < nullFlagBytes
                || levelBytes > Math.min(plainBytes, storedBytes)) {
            throw new CorruptDataException("its header lacks a valid type or size");
        }
    }

    boolean isData() {
        return type == PageType.DATA_PAGE || type == PageType.DATA_PAGE_V2;
    }

    /** Whether its values are codes into the chunk's dictionary. */
    boolean isCoded() {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    private void parseStruct(ByteSource source, int prefix, int depth) {
        int id = 0;
        for (int tag = source.readByte(); tag != STOP; tag = source.readByte()) {
            id = tag >>> 4 == 0 ? (int) source.readZigzag() : id + (tag >>> 4);
            int kind = tag & 15;
            if (kind == TRUE || kind == FALSE) {
                set(prefix + id, kind == TRUE ? 1 : 0);
            } else if (kind >= I16 && kind <= I64) {
                set(prefix + id, (int) source.readZigzag());
            } else if (kind == BINARY) {
                source.take(source.readVarint());
            } else if (kind == STRUCT && depth < MAX_DEPTH) {
                parseStruct(source, (prefix + id) * 100, depth + 1);
            } else {
                throw new CorruptDataException("its header holds a field of the unexpected kind " + kind);
            }
        }
    }

    private void set(int field, int value) {
        switch (field) {
            case 1 -> type = PageType.findByValue(value);
            case 2 -> plainBytes = value;
            case 3 -> storedBytes = value;
            case 4 -> {
                hasCrc = true;
                crc = value;
            }
            case DATA_V1 + 1, DICTIONARY + 1, DATA_V2 + 1 -> values = value;
            case DATA_V1 + 2, DICTIONARY + 2, DATA_V2 + 4 -> {
                encodingNumber = value;
                encoding = Encoding.findByValue(value);
            }
            case DATA_V1 + 3 -> rleLevels = value == Encoding.RLE.getValue();
            case DATA_V2 + 5 -> {
                nullFlagBytes = value;
                levelBytes += value;
            }
            case DATA_V2 + 6 -> levelBytes += value;
            case DATA_V2 + 7 -> compressed = value != 0;
            default -> {}
        }
    }
}
