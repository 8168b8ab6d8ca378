package io.ticklake.importer.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Snapshot;
import io.ticklake.importer.ImportResult.Reason;
import io.ticklake.importer.ImportResult.Skipped;
import io.ticklake.importer.internal.map.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Which files a table has. A file is recorded as two batch ids in the commit that holds its rows: one for its place, and
 * one for its name and bytes. The second knows it again after a move; the first without the second shows a change.
 */
final class Ledger {
    private static final int BUFFER_BYTES = 256 << 10;

    /** A file's two batch ids. */
    record Entry(Input input, String placeId, String contentId) {}

    private final Snapshot snapshot;
    /** The contents that this load will record, by the first file that has each. */
    private final Map<String, Input> claimed = new HashMap<>();

    Ledger(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** Reads the whole file. Two checksums of different polynomials run at the speed of memory, unlike a digest. */
    static Entry entryOf(Input input, Settings settings) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, input.bytes() + 1));
        try (FileChannel channel = FileChannel.open(input.path())) {
            while (channel.read(buffer.clear()) >= 0) {
                first.update(buffer.array(), 0, buffer.position());
                second.update(buffer.array(), 0, buffer.position());
            }
        } catch (IOException e) {
            throw FilePieces.named(input.path().toString(), e);
        }
        return new Entry(
                input,
                id("place", input.realPath(), settings.selection()),
                id(
                        "content",
                        input.realPath().getFileName(),
                        settings.selection(),
                        settings.meaningOf(input.fullName()),
                        input.bytes(),
                        first.getValue(),
                        second.getValue()));
    }

    /** Why a file need not be loaded; or null, and from then on it counts as taken. Files must be shown in order. */
    @Nullable
    Skipped admit(Entry entry) {
        Path file = entry.input.path();
        OptionalLong place = snapshot.batchVersion(entry.placeId);
        OptionalLong content = snapshot.batchVersion(entry.contentId);
        if (content.isPresent()) {
            return loadedBefore(
                    file, "in version " + content.getAsLong() + (place.isEmpty() ? ", from another folder" : ""));
        } else if (place.isPresent()) {
            return new Skipped(
                    file,
                    Reason.CHANGED,
                    file + " has changed since it was loaded in version " + place.getAsLong()
                            + ", and was skipped; --replace EXPR puts its rows in place of the old ones, and --again adds them");
        }
        Input twin = claimed.putIfAbsent(entry.contentId, entry.input);
        return twin == null ? null : loadedBefore(file, "as " + twin.path() + ", which has the same name and bytes");
    }

    /** The ids that committing a file adds. */
    Stream<String> newIds(Entry entry) {
        return Stream.of(entry.placeId, entry.contentId)
                .filter(id -> snapshot.batchVersion(id).isEmpty());
    }

    static Skipped loadedBefore(Path file, String how) {
        return new Skipped(
                file,
                Reason.ALREADY_LOADED,
                file + " was already loaded " + how
                        + ", and was skipped; --again adds its rows once more, and --replace EXPR puts them in place of others");
    }

    private static String id(String kind, Object... parts) {
        String joined = Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining("\0"));
        return "import-" + kind + "-" + UUID.nameUUIDFromBytes(joined.getBytes(UTF_8));
    }
}
