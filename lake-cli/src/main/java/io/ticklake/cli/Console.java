package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.export.internal.AlignedRecords;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import picocli.CommandLine.Model.CommandSpec;

/** Data goes to standard output; messages and progress go to standard error. Both are UTF-8 under any locale. */
final class Console {
    final Writer out;
    /** Standard output for binary data, beneath {@link #out}'s buffer. */
    final OutputStream binaryOut;

    final PrintWriter err;
    /** Whether a person is watching standard error. */
    final boolean interactive;

    final boolean outputIsTerminal;

    Console(OutputStream out, OutputStream err, boolean interactive, boolean outputIsTerminal) {
        this.binaryOut = out;
        this.outputIsTerminal = outputIsTerminal;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
        this.interactive = interactive;
    }

    /** That of a command which is being run. */
    static Console of(CommandSpec command) {
        return ((Main) command.root().userObject()).console;
    }

    /** The launcher, being a shell script, can tell what Java cannot. */
    static boolean errorIsTerminal() {
        return Boolean.getBoolean("ticklake.terminal");
    }

    /** Without the launcher, only Java before 22 tells: a later one may have a console for a pipe too. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean outputIsTerminal() {
        return Boolean.getBoolean("ticklake.outputTerminal")
                || (Runtime.version().feature() < 22 && System.console() != null);
    }

    /** Writes a line of the result. */
    void print(String line) {
        try {
            out.append(line).append('\n').flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a message, which may quote a user's file, so control characters are shown and not obeyed. */
    void tell(String message) {
        message.lines().map(AlignedRecords::printable).forEach(err::println);
    }

    void error(String message) {
        tell("ticklake: " + message);
    }
}
