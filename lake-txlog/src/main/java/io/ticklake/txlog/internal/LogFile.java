package io.ticklake.txlog.internal;

import io.ticklake.store.ObjectInfo;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A commit, a checkpoint part or a bundle, as a listing of the log's folder shows it.
 *
 * @param parts how many files make up its checkpoint; 0 for any other kind
 */
record LogFile(ObjectInfo object, long version, Kind kind, int parts) {
    private static final Pattern NAME = Pattern.compile(
            "(0\\d{19})\\.(?:(json|ticklake\\.gz)|checkpoint(?:\\.\\d{10}\\.0(\\d{9}))?\\.parquet|checkpoint\\.([-0-9a-f]{36})\\.(?:json|parquet))");

    enum Kind {
        COMMIT,
        CHECKPOINT,
        BUNDLE,
        /** Has a UUID in its name, is Parquet or JSON, and may point to sidecars. Only other engines write these. */
        V2_CHECKPOINT
    }

    /** Empty for any other file, such as a checksum or a compacted log. */
    static Optional<LogFile> parse(ObjectInfo object, String name) {
        Matcher match = NAME.matcher(name);
        if (!match.matches() || name.charAt(1) != '0') {
            return Optional.empty();
        }
        long version = Long.parseLong(match.group(1));
        if (match.group(2) != null) {
            return Optional.of(
                    new LogFile(object, version, match.group(2).equals("json") ? Kind.COMMIT : Kind.BUNDLE, 0));
        }
        Kind kind = match.group(4) == null ? Kind.CHECKPOINT : Kind.V2_CHECKPOINT;
        return Optional.of(
                new LogFile(object, version, kind, match.group(3) == null ? 1 : Integer.parseInt(match.group(3))));
    }

    boolean isCommit() {
        return kind == Kind.COMMIT;
    }

    /** A bundle only repeats commits, so it never shows that a version exists. */
    boolean isBundle() {
        return kind == Kind.BUNDLE;
    }
}
