package io.ticklake.importer.internal.find;

import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.unpack.Unpacker;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A file of any format and packing.
 *
 * @param view what a load sees of its members: all as they are stored, unless the ledger has chosen
 */
public record FileInput(StoredFile file, Path tempDir, View view) implements Input {
    /** Opens some or all members of a file. */
    public interface View {
        Members open() throws IOException;
    }

    static FileInput of(StoredFile file, Path tempDir) {
        return new FileInput(file, tempDir, () -> new Unpacker(file.open(), Members.Order.AS_STORED, tempDir));
    }

    /** The caller closes them. */
    public Members members() throws IOException {
        return view.open();
    }

    /** All members, whatever the view. */
    public Members unpack(Members.Order order) throws IOException {
        return new Unpacker(file.open(), order, tempDir);
    }

    public FileInput seenAs(View other) {
        return new FileInput(file, tempDir, other);
    }

    @Override
    public String label() {
        return file.label();
    }

    @Override
    public String fullName() {
        return file.fullName();
    }

    @Override
    public long bytes() {
        return file.bytes();
    }

    @Override
    public void requireUnchanged() throws IOException {
        file.requireUnchanged();
    }
}
