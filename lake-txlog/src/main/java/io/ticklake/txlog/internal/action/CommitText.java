package io.ticklake.txlog.internal.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The content of a commit file: one action on each line. Our first line is a {@link CommitInfo} with a CRC-32 of the
 * other lines, because a changed digit in a file's bounds is still JSON, and would make a filter lose rows.
 */
public final class CommitText {
    private static final String INFO = "commitInfo";
    private static final String CHECKSUM = "ticklake.crc32";

    private final List<Action> actions = new ArrayList<>();
    private @Nullable Fields firstLine;

    private CommitText() {}

    /** The first action must be the commit's {@link CommitInfo}. */
    public static byte[] print(List<Action> actions) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        actions.stream().skip(1).forEach(action -> lines.writeBytes(line(action.toRow())));
        byte[] rest = lines.toByteArray();
        Map<Object, Object> info =
                new LinkedHashMap<>(Fields.of(actions.get(0).toRow().get(INFO)).values());
        info.put(CHECKSUM, checksum(rest, 0));
        lines.reset();
        lines.writeBytes(line(Map.of(INFO, info)));
        lines.writeBytes(rest);
        return lines.toByteArray();
    }

    /** Reads any writer's commit; a malformed one is an IllegalArgumentException. */
    public static List<Action> parse(byte[] content) {
        CommitText text = new CommitText();
        Json.parseLines(content, text::add);
        if (text.firstLine == null) {
            throw new IllegalArgumentException("the file is empty");
        }
        text.requireAllActions();
        Long declared = text.firstLine.object(INFO).optionalNumber(CHECKSUM);
        if (declared != null && declared != checksum(content, secondLineOf(content))) {
            throw new IllegalArgumentException("its checksum does not match");
        }
        return List.copyOf(text.actions);
    }

    private void add(Fields line) {
        firstLine = firstLine == null ? line : firstLine;
        Action.fromRow(line).ifPresent(actions::add);
    }

    private void requireAllActions() {
        Long declared = !actions.isEmpty() && actions.get(0) instanceof CommitInfo info ? info.actionCount() : null;
        if (declared != null && declared != actions.size() - 1) {
            throw new IllegalArgumentException(
                    "it holds " + (actions.size() - 1) + " of the " + declared + " actions that were committed");
        }
    }

    private static byte[] line(Map<String, ?> row) {
        return (Json.print(row) + "\n").getBytes(UTF_8);
    }

    private static int secondLineOf(byte[] content) {
        int end = 0;
        while (end < content.length && content[end] != '\n') {
            end++;
        }
        return Math.min(end + 1, content.length);
    }

    private static long checksum(byte[] content, int from) {
        CRC32 crc = new CRC32();
        crc.update(content, from, content.length - from);
        return crc.getValue();
    }
}
