package io.ticklake.importer.internal.format;

import io.ticklake.importer.internal.columnar.ArrowSource;
import io.ticklake.importer.internal.columnar.ParquetSource;
import io.ticklake.importer.internal.dbn.DbnSource;
import io.ticklake.importer.internal.hdf5.HdfSource;
import io.ticklake.importer.internal.json.BybitSource;
import io.ticklake.importer.internal.json.JsonSource;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.importer.internal.unpack.Member;
import java.io.IOException;
import java.util.function.DoubleSupplier;

/**
 * Opens a file in the format that its first bytes tell, whatever its name. The signatures are compared here, so that a
 * format's libraries are loaded only for its own files.
 */
public final class Formats {
    private Formats() {}

    /**
     * Whatever is in no other format is delimited text. The caller closes the source, and then the member.
     *
     * @param label the file's name, for messages
     * @param progress the part of the input's bytes that has been read
     */
    public static Source open(Member file, String label, Settings settings, DoubleSupplier progress)
            throws IOException {
        if (file.startsWith("PAR1")) {
            return ParquetSource.open(file, label, settings::keeps);
        } else if (file.startsWith(ArrowSource.FILE_MARK)
                || file.startsWith(ArrowSource.STREAM_MARK)
                || file.startsWith(ArrowSource.FEATHER_1_MARK)) {
            return new ArrowSource(file, settings::keeps, progress);
        } else if (file.startsWith("\u0089HDF")) {
            return new HdfSource(file, settings.get(Setting.KEY).orElse(null), settings::keeps);
        } else if (isDbn(file)) {
            return new DbnSource(file.stream(), settings, progress);
        } else if (BybitSource.recognises(file)) {
            return new BybitSource(file, progress);
        } else if (JsonSource.recognises(file)) {
            return JsonSource.open(file, settings::keeps, progress);
        }
        return new TextSource(file.stream(), progress, settings);
    }

    /** The version that follows the letters is a byte that text does not have. */
    private static boolean isDbn(Member file) {
        return file.startsWith("DBN") && (file.head().length == 3 || (file.head()[3] >= 0 && file.head()[3] < '\t'));
    }
}
