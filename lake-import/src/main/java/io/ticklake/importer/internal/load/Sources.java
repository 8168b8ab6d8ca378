package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.internal.find.FileInput;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.TableInput;
import io.ticklake.importer.internal.format.Format;
import io.ticklake.importer.internal.format.Formats;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources in one input, opened in turn: one for each file in an archive, and otherwise mostly just one. */
final class Sources implements Closeable {
    private final Input input;
    private final Function<String, Settings> settingsFor;
    private @Nullable Members members;
    private @Nullable Member member;
    private @Nullable Source current;
    private boolean begun;
    /** For the message of a failure that has closed this. */
    private @Nullable String nameAtClose;

    Sources(Input input, Function<String, Settings> settingsFor) {
        this.input = input;
        this.settingsFor = settingsFor;
    }

    /** Opens the next source, after the last has been read to its end; null if there is no more. */
    @Nullable
    Source next() throws IOException {
        Source rest = current == null ? null : current.rest();
        closeCurrent();
        if (input instanceof TableInput table) {
            current = begun ? null : table.rows(settings()::keeps);
        } else {
            current = rest != null ? rest : openNextMember((FileInput) input);
        }
        begun = true;
        if (current != null) {
            Source.requireFewColumns(current.fields().size());
        }
        return current;
    }

    /** The current source's name for messages. */
    String label() {
        return input.label() + memberName();
    }

    /** The current source's name for patterns. */
    String fullName() {
        return input.fullName() + memberName();
    }

    Settings settings() {
        return settingsFor.apply(fullName());
    }

    List<String> notes() {
        return members == null || members.leftOut().isEmpty()
                ? List.of()
                : List.of("Entries that hold no ticks were left out: " + input.label()
                        + members.leftOut().get(0) + (members.leftOut().size() > 1 ? " and others" : ""));
    }

    double progress() {
        boolean packed = member != null && !member.isPlainFile();
        return current == null ? 1 : packed ? requireNonNull(members).progress() : current.progress();
    }

    /** A failure of the current source, as an error that names it. */
    TickLakeException named(Exception failure) {
        if (failure instanceof InvalidInputException && member != null && FileNames.mayBeNotes(memberName())) {
            return new InvalidInputException(
                    label() + ": " + failure.getMessage()
                            + ". If this entry holds no ticks, unpack the archive and import the others",
                    failure);
        }
        return FileErrors.named(label(), failure);
    }

    @Override
    public void close() throws IOException {
        nameAtClose = memberName();
        try {
            closeCurrent();
        } finally {
            if (members != null) {
                members.close();
            }
        }
    }

    private @Nullable Source openNextMember(FileInput file) throws IOException {
        if (member != null && !member.isPlainFile()) {
            member.finish();
        }
        member = null;
        members = members == null ? file.members() : members;
        member = members.next();
        if (member == null) {
            return null;
        }
        Settings settings = settings();
        return Formats.open(
                member,
                new Format.Request(
                        label(), settings::keeps, settings.get(Setting.KEY).orElse(null), members::progress, settings));
    }

    private String memberName() {
        return nameAtClose != null ? nameAtClose : members == null ? "" : members.name();
    }

    private void closeCurrent() throws IOException {
        Source open = current;
        current = null;
        if (open != null) {
            open.close();
        }
    }
}
