package io.ticklake.importer.internal.load;

import java.util.Arrays;
import java.util.HexFormat;

/** What a file is, as its first bytes tell. Its name has no say. */
enum FileKind {
    PARQUET("50415231"),
    ARROW_FILE("4152524f5731"),
    ARROW_STREAM("ffffffff"),
    HDF5("89484446"),
    /** With entries, or empty. */
    ZIP("504b0304|504b0506"),
    GZIP("1f8b"),
    /** A frame of data, or one to be skipped, as pzstd writes first. */
    ZSTD("28b52ffd|5.2a4d18"),
    /** In turn bzip2, xz, 7z, RAR and LZ4. */
    OTHER_PACKING("425a683.31415926|fd377a58|377abcaf|52617221|04224d18"),
    TEXT("");

    static final int SIGNATURE_BYTES = 8;

    private final String hexSignatures;

    FileKind(String hexSignatures) {
        this.hexSignatures = hexSignatures;
    }

    static FileKind of(byte[] firstBytes) {
        String hex = HexFormat.of().formatHex(firstBytes);
        return Arrays.stream(values())
                .filter(kind -> hex.matches("(" + kind.hexSignatures + ").*"))
                .findFirst()
                .orElseThrow();
    }
}
