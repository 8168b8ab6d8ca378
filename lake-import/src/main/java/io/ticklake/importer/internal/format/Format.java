package io.ticklake.importer.internal.format;

import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.unpack.Member;
import java.io.IOException;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A kind of file that holds rows. Its first bytes tell it, whatever its name. */
public record Format(Predicate<Member> recognises, Opener opener) {
    /** Reads a file of this kind. The caller closes the source, and then the member. */
    public interface Opener {
        Source open(Member file, Request request) throws IOException;
    }

    /**
     * What a load asks of a file.
     *
     * @param label the file's name, for messages
     * @param keeps whether a column is wanted; one that cannot be read is refused only then
     * @param key which of the file's tables to read, if the user chose one
     * @param progress the part of the input's bytes that has been read
     * @param text the settings that say how a text file is laid out
     */
    public record Request(
            String label, Predicate<String> keeps, @Nullable String key, DoubleSupplier progress, Settings text) {}
}
