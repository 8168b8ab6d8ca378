package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.detect.PathFields;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.find.FileInput;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.TableInput;
import io.ticklake.importer.internal.format.Formats;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sources in one input, opened in turn: one for each file in an archive, and otherwise mostly just one. */
final class Sources implements AutoCloseable {
    private final Input input;
    private final FileSettings settings;
    private final Deque<RawRows> readAhead = new ArrayDeque<>();
    private @Nullable Members members;
    private @Nullable Member member;
    private @Nullable Source source;
    private @Nullable Sample sample;

    /** Whether the current source has no pieces but those that were read ahead. */
    private boolean exhausted;

    private boolean begun;

    /** Work on the current source. */
    interface Step<T> {
        T run() throws IOException;
    }

    Sources(Input input, FileSettings settings) {
        this.input = input;
        this.settings = settings;
    }

    /** The current source's sample, or the next source's once {@link #nextPiece} has given null; null after the last. */
    @Nullable
    Sample sample() throws IOException {
        if (sample == null && openNext()) {
            Source.requireFewColumns(requireNonNull(source).fields().size());
            Settings ofFile = settings.of(fullName());
            sample = new Sample(PathFields.addTo(source, fullName(), ofFile), fullName(), ofFile);
        }
        return sample;
    }

    /** The current source's next pieces, up to so many. {@link #nextPiece} gives them again, without a second read. */
    List<RawRows> peek(int pieces) throws IOException {
        for (Supplier<RawRows> piece; readAhead.size() < pieces && (piece = read()) != null; ) {
            readAhead.add(piece.get());
        }
        return List.copyOf(readAhead);
    }

    /** The current source's next piece, or null at its end. */
    @Nullable
    Supplier<RawRows> nextPiece() throws IOException {
        RawRows known = readAhead.poll();
        Supplier<RawRows> piece = known != null ? () -> known : read();
        sample = piece == null ? null : sample;
        return piece;
    }

    /** The current source's name for messages. */
    String label() {
        return input.label() + memberName();
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(source == null ? List.of() : source.notes());
        if (members != null && !members.leftOut().isEmpty()) {
            notes.add("Entries that hold no ticks were left out: " + input.label()
                    + members.leftOut().get(0) + (members.leftOut().size() > 1 ? " and others" : ""));
        }
        return notes;
    }

    double progress() {
        boolean packed = member != null && !member.isPlainFile();
        return source == null ? 1 : packed ? requireNonNull(members).progress() : source.progress();
    }

    /** Runs a step, and puts the current source's name before the message of any failure. */
    <T> T namingFailures(Step<T> step) {
        try {
            return step.run();
        } catch (IOException | RuntimeException e) {
            if (e instanceof InvalidInputException && member != null && FileNames.mayBeNotes(memberName())) {
                throw new InvalidInputException(
                        label() + ": " + e.getMessage()
                                + ". If this entry holds no ticks, unpack the archive and import the others",
                        e);
            }
            throw FileErrors.named(label(), e);
        }
    }

    @Override
    public void close() {
        try {
            try {
                closeSource();
            } finally {
                if (members != null) {
                    members.close();
                }
            }
        } catch (IOException e) {
            throw FileErrors.named(label(), e);
        }
    }

    private @Nullable Supplier<RawRows> read() throws IOException {
        Supplier<RawRows> piece =
                exhausted ? null : requireNonNull(sample).source().next();
        exhausted = piece == null;
        return piece;
    }

    private boolean openNext() throws IOException {
        Source rest = source == null ? null : source.rest();
        closeSource();
        if (input instanceof TableInput table) {
            source = begun ? null : table.rows(settings.of(fullName())::keeps);
        } else {
            source = rest != null ? rest : openNextMember((FileInput) input);
        }
        begun = true;
        exhausted = false;
        if (source == null) {
            input.requireUnchanged();
        }
        return source != null;
    }

    private @Nullable Source openNextMember(FileInput file) throws IOException {
        if (member != null && !member.isPlainFile()) {
            member.finish();
        }
        member = null;
        if (file.bytes() == 0 && FileNames.isNeverEmpty(file.fullName())) {
            throw new InvalidInputException("it is empty, which a whole file of its kind never is; fetch it again");
        }
        members = members == null ? file.members() : members;
        member = members.next();
        return member == null ? null : Formats.open(member, label(), settings.of(fullName()), members::progress);
    }

    /** The current source's name for patterns. */
    private String fullName() {
        return input.fullName() + memberName();
    }

    private String memberName() {
        return members == null ? "" : members.name();
    }

    private void closeSource() throws IOException {
        Source open = source;
        source = null;
        if (open != null) {
            open.close();
        }
    }
}
