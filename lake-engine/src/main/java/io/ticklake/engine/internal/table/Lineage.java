package io.ticklake.engine.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.store.internal.UriSecrets;
import io.ticklake.txlog.internal.action.Remarks;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a transaction's rows were made from, for its commit's metadata. Not thread-safe. */
final class Lineage {
    private static final String INPUTS = "ticklake.inputs";
    private static final String PLAN = "ticklake.plan";

    /** Of each value. Every open of the table reads its recent commits. */
    private static final int MAX_CHARS = 8192;

    private static final String CUT = "...";
    private static final Pattern WORD = Pattern.compile("\\S+");

    private final Set<String> inputs = new LinkedHashSet<>();
    private final Set<String> plans = new LinkedHashSet<>();

    void add(TickSource source) {
        String plan = source.describe();
        for (String input : BulkAccess.inputs(source)) {
            inputs.add(UriSecrets.hiddenIn(input));
            // A password with a space in it is more than one word.
            plan = plan.replace(input, UriSecrets.hiddenIn(input));
        }
        plans.add(WORD.matcher(plan).replaceAll(word -> Matcher.quoteReplacement(UriSecrets.hiddenIn(word.group()))));
    }

    /** Adds it to the writer's own remarks, as far as those leave room. The inputs come first, and none is cut in two. */
    Remarks addTo(Remarks remarks) {
        if (plans.isEmpty()) {
            return remarks;
        }
        return with(with(remarks, INPUTS, String.join("\n", inputs), '\n'), PLAN, String.join("\n\n", plans), ' ');
    }

    /** A text that is too long is cut after a separator. */
    private static Remarks with(Remarks remarks, String key, String text, char separator) {
        long room = Math.min(MAX_CHARS, remarks.metadataRoom() - key.length());
        if (room < CUT.length()) {
            return remarks;
        }
        String fitting = text.length() <= room
                ? text
                : text.substring(0, text.lastIndexOf(separator, (int) room - CUT.length() - 1) + 1) + CUT;
        // Metadata is valid Unicode, which a name or a filter's text need not be.
        return remarks.withMetadata(Map.of(key, new String(fitting.getBytes(UTF_8), UTF_8)));
    }
}
