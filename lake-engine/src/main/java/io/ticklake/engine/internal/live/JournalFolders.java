package io.ticklake.engine.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.LakeOptions;
import io.ticklake.txlog.internal.TableLog;
import java.io.File;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Says where a writer's journal lies. */
public final class JournalFolders {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");
    private static final int MAX_READABLE_CHARS = 40;

    private JournalFolders() {}

    /** The folder of the table at a location, if that is on this machine's file system. */
    public static Optional<Path> localFolderOf(String location) {
        return new File(location).isAbsolute() && new File(location).isDirectory()
                ? Optional.of(Path.of(location))
                : Optional.empty();
    }

    /** Empty if the journal is turned off, or if the table is in memory and so cannot outlive the process either. */
    static Optional<Path> of(LiveTable table, String writer) {
        LakeOptions options = table.resources().options();
        if (!options.journal()
                || (options.journalDir() == null && table.location().startsWith("memory://"))) {
            return Optional.empty();
        }
        String ofTable = readable(table.name()) + "-" + hash(table.location());
        Path writers = Optional.ofNullable(options.journalDir())
                .map(shared -> shared.resolve(ofTable))
                .or(() -> localFolderOf(table.location())
                        .map(folder -> folder.resolve(TableLog.PRIVATE_FOLDER + "journals")))
                .orElseGet(() ->
                        Path.of(System.getProperty("user.home"), ".local", "state", "ticklake", "journals", ofTable));
        return Optional.of(
                writers.resolve(PLAIN_NAME.matcher(writer).matches() ? writer : readable(writer) + "." + hash(writer)));
    }

    /** Safe on every file system, and for people only: the hash beside it is what tells names apart. */
    private static String readable(String name) {
        return name.substring(0, Math.min(name.length(), MAX_READABLE_CHARS)).replaceAll("[^A-Za-z0-9_-]", "_");
    }

    static String hash(String text) {
        return HexFormat.of()
                .toHexDigits(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits());
    }
}
