package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a command that writes did to one table, as a record for programs. Every result has the same first fields, so that a
 * script can rely on them, and a command adds its own after those.
 */
final class Result {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    private Result(String table, @Nullable Long version, List<Commit> commits) {
        with("table", table)
                .with("version", version)
                .with("rowsAdded", sum(commits, Commit::rowsAdded))
                .with("rowsRemoved", sum(commits, Commit::rowsRemoved))
                .with("rowsSkipped", sum(commits, Commit::rowsSkipped))
                .with("rowsRejected", 0)
                .with("filesAdded", sum(commits, Commit::filesAdded))
                .with("filesRemoved", sum(commits, Commit::filesRemoved))
                .with("filesSkipped", 0)
                .with("dryRun", false)
                .with("problem", null);
    }

    /** With all counts at 0. {@code table} is its name in the lake. */
    static Result at(String table, @Nullable Long version) {
        return new Result(table, version, List.of());
    }

    /** With all counts at 0, and the table's latest version. */
    static Result atLatest(Table table) {
        return at(table.name(), table.snapshot().version());
    }

    static Result of(String table, Commit commit) {
        return of(table, List.of(commit));
    }

    /** The sum of some commits, with the version of the last. A repeat counts as nothing. */
    static Result of(String table, List<Commit> commits) {
        return new Result(
                table,
                commits.isEmpty() ? null : commits.get(commits.size() - 1).version(),
                commits);
    }

    /** Sets a common field, or adds one. */
    Result with(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    /** Refuses an {@code --out} that cannot take a result. Call it first: after a commit it is too late for bad usage. */
    static void requireFit(Output output) {
        if (output.file != null
                && !output.file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(csv|jsonl)")) {
            throw new UsageException("The name after --out must end in .csv or .jsonl");
        }
    }

    /** Writes one record for each result. People get none, as the command's message tells them the same. */
    static void write(List<Result> results, Output output, Console console) {
        if (!output.isForPeople()) {
            List<String> names = results.stream()
                    .flatMap(result -> result.fields.keySet().stream())
                    .distinct()
                    .toList();
            List<List<@Nullable Object>> rows = results.stream()
                    .map(result -> names.stream()
                            .<@Nullable Object>map(result.fields::get)
                            .toList())
                    .toList();
            output.write(names, rows, console);
        }
    }

    private static long sum(List<Commit> commits, ToLongFunction<Commit> count) {
        return commits.stream()
                .filter(commit -> !commit.repeat())
                .mapToLong(count)
                .sum();
    }
}
