package io.ticklake.importer.internal.format;

import io.ticklake.importer.internal.columnar.ArrowSource;
import io.ticklake.importer.internal.columnar.ParquetSource;
import io.ticklake.importer.internal.hdf5.HdfSource;
import io.ticklake.importer.internal.json.JsonSource;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.importer.internal.unpack.Member;
import java.io.IOException;
import java.util.function.DoubleSupplier;

/** Opens a file in the format that its first bytes tell, whatever its name. */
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
        if (ParquetSource.recognises(file)) {
            return ParquetSource.open(file, label, settings::keeps);
        } else if (ArrowSource.recognises(file)) {
            return new ArrowSource(file, settings::keeps, progress);
        } else if (HdfSource.recognises(file)) {
            return new HdfSource(file, settings.get(Setting.KEY).orElse(null), settings::keeps);
        } else if (JsonSource.recognises(file)) {
            return JsonSource.open(file, settings::keeps, progress);
        }
        return new TextSource(file.stream(), progress, settings);
    }
}
