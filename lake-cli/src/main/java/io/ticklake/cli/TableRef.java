package io.ticklake.cli;

import io.ticklake.error.InvalidInputException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.UriSecrets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A TABLE on the command line: its lake, which is its parent folder or prefix, its name, and what follows an {@code @}.
 *
 * @param pin a version or a tag, or null
 */
record TableRef(String lake, String name, @Nullable String pin) {
    private static final Pattern URI_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+://");

    static TableRef parse(String text) {
        UriSecrets.refuseIn(text, "The table");
        String trimmed = text.replaceFirst("(?<=[^/:])/+$", "");
        int at = trimmed.lastIndexOf('@');
        boolean pinned = at > Math.max(0, trimmed.lastIndexOf('/'));
        if (pinned && at == trimmed.length() - 1) {
            throw new InvalidInputException("'" + text + "' needs a version or a tag after its @");
        }
        String location = pinned ? trimmed.substring(0, at).replaceFirst("/+$", "") : trimmed;
        String pin = pinned ? trimmed.substring(at + 1) : null;
        Matcher scheme = URI_SCHEME.matcher(location);
        if (scheme.lookingAt() && !Locations.isFileUri(location)) {
            int slash = location.lastIndexOf('/');
            if (slash < scheme.end()) {
                throw new InvalidInputException(
                        "'" + text + "' is a bucket; add the table's name, as in " + location + "/trades");
            }
            return new TableRef(location.substring(0, slash), location.substring(slash + 1), pin);
        }
        try (ObjectStore folder = Stores.open(location)) {
            Path path = Path.of(folder.locate("")).toAbsolutePath().normalize();
            if (path.getParent() == null) {
                throw new InvalidInputException("'" + text + "' is not a table's folder");
            }
            return new TableRef(path.getParent().toString(), path.getFileName().toString(), pin);
        }
    }

    /** The name, for a command that works on the table as a whole and so cannot take a version. */
    String unpinnedName() {
        if (pin != null) {
            throw new UsageException("This command works on the table itself, so leave out @" + pin);
        }
        return name;
    }

    String location() {
        return lake.replaceFirst("/$", "") + "/" + name;
    }
}
