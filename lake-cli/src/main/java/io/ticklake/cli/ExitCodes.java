package io.ticklake.cli;

import io.ticklake.error.TickLakeException;
import java.io.UncheckedIOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Turns a command's failure into one message and an exit code. */
final class ExitCodes {
    private ExitCodes() {}

    /** Does a command's work. Bad usage is left to picocli. */
    static int of(CommandSpec command, Runnable work) {
        try {
            work.run();
            return 0;
        } catch (UsageException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        } catch (UncheckedIOException e) {
            // As when the output goes into head.
            boolean readerLeft = String.valueOf(e.getMessage()).contains("Broken pipe");
            return readerLeft ? 0 : fail(command, "Cannot write the output: " + e.getMessage());
        } catch (TickLakeException e) {
            return fail(command, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return fail(command, "The heap is full; lower --memory, or raise the heap with JAVA_OPTS=-Xmx2g");
        } catch (RuntimeException | LinkageError e) {
            return fail(
                    command,
                    "Unexpected failure: " + e
                            + (e.getStackTrace().length > 0 ? " (" + e.getStackTrace()[0] + ")" : ""));
        }
    }

    private static int fail(CommandSpec command, String message) {
        Console.of(command).error(message);
        return Main.FAILURE;
    }
}
