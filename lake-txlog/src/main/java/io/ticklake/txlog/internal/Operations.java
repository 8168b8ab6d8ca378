package io.ticklake.txlog.internal;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The commits that write no data file. Each plan checks, on every attempt, whatever a racing commit could spoil. */
final class Operations {
    private static final Pattern TAG_NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._:+-]{0,199}");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private Operations() {}

    static Operation tag(String name, long version) {
        if (!TAG_NAME.matcher(name).matches() || NUMBER.matcher(name).matches()) {
            throw new InvalidInputException(
                    "'" + name + "' cannot be a tag: use up to 200 letters, digits and . _ : + -,"
                            + " beginning with a letter or digit, and not digits alone, which would read as a version");
        }
        return (current, timeMillis) -> {
            Long pinned = current.marks().tags().get(name);
            if (pinned != null && pinned != version) {
                throw new AlreadyExistsException(
                        "Tag '" + name + "' of " + current.definition().location() + " pins version " + pinned
                                + " already; untag it first, or choose another name");
            }
            current.requireKept(version);
            return pinned != null
                    ? Optional.empty()
                    : Operation.Draft.of(
                            "TAG",
                            Map.of("name", name, "version", Long.toString(version)),
                            Marks.tag(name, version, timeMillis));
        };
    }

    static Operation untag(String name) {
        return (current, timeMillis) -> Operation.Draft.of(
                "UNTAG",
                Map.of("name", name, "version", Long.toString(current.taggedVersion(name))),
                Marks.untag(name, timeMillis));
    }

    static Operation addColumn(String name, ColumnType type) {
        if (!name.equals(name.strip())) {
            throw new InvalidInputException("'" + name + "' cannot name a column: it begins or ends with a space");
        }
        Column column = Column.optional(name, type);
        return (current, timeMillis) -> {
            Schema schema = current.spec().schema();
            if (schema.find(name).isPresent()) {
                throw new AlreadyExistsException("Table " + current.definition().location() + " has the column "
                        + schema.column(name) + " already");
            }
            // The spec refuses the names of derived columns.
            current.spec().schema(schema.with(column));
            return Operation.Draft.of(
                    "ADD COLUMNS",
                    Map.of("columns", column.toString()),
                    DeltaSchema.withColumns(current.definition().metadata(), List.of(column)));
        };
    }

    /** Brings back a version's files, with their arrival keys, and its schema. Tags and batch ids stay as they are. */
    static Operation restore(LogState target) {
        return (current, timeMillis) -> {
            current.requireKept(target.version());
            List<Action> actions = new ArrayList<>();
            if (!target.definition().metadata().equals(current.definition().metadata())) {
                actions.add(target.definition().metadata());
            }
            List<FileEntry> removed = current.filesNotIn(target);
            List<FileEntry> added = target.filesNotIn(current);
            removed.forEach(file -> actions.add(current.actionOf(file).remove(timeMillis, true)));
            added.forEach(file -> actions.add(target.actionOf(file).dataChange(true)));
            return Optional.of(new Operation.Draft(
                    "RESTORE",
                    Map.of("version", Long.toString(target.version())),
                    LogEntry.metrics(Change.rows(added.stream()), Change.rows(removed.stream())),
                    "Restore version " + target.version(),
                    List.of(),
                    actions));
        };
    }
}
