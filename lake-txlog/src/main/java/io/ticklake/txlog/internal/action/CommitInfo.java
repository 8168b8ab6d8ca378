package io.ticklake.txlog.internal.action;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Says when and why a commit was made. Checkpoints do not keep it.
 *
 * @param txnId unique to one attempt, so that no two writers ever send the same bytes
 * @param parent the id of the commit that its writer took for the version before, if TickLake wrote it
 * @param blindAppend whether the commit only adds rows, and read none
 * @param actionCount how many actions follow, if TickLake wrote it: a commit that has lost whole lines is still JSON
 * @param swept tombstones whose files a vacuum found to be gone, and which the state therefore forgets
 */
public record CommitInfo(
        @Nullable Long timestamp,
        String operation,
        Map<String, String> parameters,
        Map<String, String> metrics,
        Remarks remarks,
        @Nullable String txnId,
        @Nullable String parent,
        boolean blindAppend,
        @Nullable Long actionCount,
        List<String> swept)
        implements Action {
    static CommitInfo from(Fields fields) {
        Long inCommit = fields.optionalNumber("inCommitTimestamp");
        return new CommitInfo(
                inCommit != null ? inCommit : fields.optionalNumber("timestamp"),
                Objects.requireNonNullElse(fields.optionalString("operation"), ""),
                fields.stringMap("operationParameters"),
                fields.stringMap("operationMetrics"),
                new Remarks(
                        Objects.requireNonNullElse(fields.optionalString("userMetadata"), ""),
                        fields.stringMap("ticklake.metadata")),
                fields.optionalString("txnId"),
                fields.optionalString("ticklake.parent"),
                fields.flag("isBlindAppend", false),
                fields.optionalNumber("ticklake.actions"),
                fields.strings("ticklake.swept"));
    }

    @Override
    public Map<String, Object> toRow() {
        return Map.of(
                "commitInfo",
                Json.object(
                        "timestamp",
                        timestamp,
                        "operation",
                        operation,
                        "operationParameters",
                        new TreeMap<>(parameters),
                        "operationMetrics",
                        new TreeMap<>(metrics),
                        "userMetadata",
                        remarks.message().isEmpty() ? null : remarks.message(),
                        "isBlindAppend",
                        blindAppend,
                        "engineInfo",
                        "TickLake",
                        "txnId",
                        txnId,
                        "ticklake.parent",
                        parent,
                        "ticklake.metadata",
                        remarks.metadata().isEmpty() ? null : remarks.metadata(),
                        "ticklake.actions",
                        actionCount,
                        "ticklake.swept",
                        swept.isEmpty() ? null : swept));
    }
}
