package io.ticklake.cli;

import java.util.List;
import picocli.CommandLine.Mixin;

/** A command that changes a table. It tells people what it did on standard error, and gives programs a {@link Result}. */
abstract class WriteCommand extends TableCommand {
    @Mixin
    Output output = new Output();

    @Override
    final boolean printsResults() {
        return true;
    }

    final void report(Result result) {
        report(List.of(result));
    }

    final void report(List<Result> results) {
        Result.write(results, output, console());
    }
}
