package io.ticklake.parquet.internal.format;

import com.github.luben.zstd.util.Native;
import io.ticklake.error.StorageException;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Loads the codecs that unpack a native library into a temporary folder. Call these before a codec's first use, which
 * would otherwise fail with an {@link Error} that names neither the folder nor a remedy.
 */
public final class NativeCodecs {
    private NativeCodecs() {}

    public static void requireZstd() {
        load("zstd", "ZstdTempFolder", Native::load);
    }

    public static void requireSnappy() {
        load("Snappy", "org.xerial.snappy.tempdir", NativeCodecs::touchSnappy);
    }

    /** Any call loads the library. This one is cheap enough to repeat for each page. */
    private static void touchSnappy() {
        Snappy.maxCompressedLength(0);
    }

    /** A codec's {@code ownProperty}, if it is set, takes the place of the JVM's. */
    private static void load(String codec, String ownProperty, Runnable load) {
        try {
            load.run();
        } catch (LinkageError | SnappyError e) {
            String property = System.getProperty(ownProperty) == null ? "java.io.tmpdir" : ownProperty;
            throw new StorageException(
                    "Cannot load " + codec + "'s native library for " + System.getProperty("os.name") + " on "
                            + System.getProperty("os.arch") + ". It is unpacked into " + System.getProperty(property)
                            + ", which must be a folder that exists, can be written, has room and is not mounted noexec."
                            + " Name another with the JVM flag -D" + property + "=FOLDER (in JAVA_OPTS, for ticklake)",
                    false,
                    e);
        }
    }
}
