package io.ticklake.cli;

import io.ticklake.error.InvalidInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It exits with 0 for success, 2 for bad usage and 1 for any other failure. */
@Command(
        name = "ticklake",
        description = "A tick lake: market data as Parquet under a Delta transaction log.",
        footer = {
            "",
            "Start with 'ticklake demo'. 'ticklake COMMAND --help' lists a command's options.",
            "The exit code is 0 for success, 2 for bad usage and 1 for any other failure."
        },
        subcommands = {
            DemoCommand.class,
            GenerateCommand.class,
            ImportCommand.class,
            ImportActionsCommand.class,
            ScanCommand.class,
            ReplayCommand.class,
            ExplainCommand.class,
            BarsCommand.class,
            AsOfCommand.class,
            LastCommand.class,
            ConsolidateCommand.class,
            BookCommand.class,
            ContinuousCommand.class,
            SymbolsCommand.class,
            CoverageCommand.class,
            CheckCommand.class,
            CalendarCommand.class,
            TailCommand.class,
            UpkeepCommands.TablesCommand.class,
            StatusCommand.class,
            InspectCommands.DescribeCommand.class,
            InspectCommands.HistoryCommand.class,
            InspectCommands.FilesCommand.class,
            InspectCommands.TagsCommand.class,
            InspectCommands.DiffCommand.class,
            InspectCommands.VerifyCommand.class,
            ChangeCommands.TagCommand.class,
            ChangeCommands.UntagCommand.class,
            ChangeCommands.RestoreCommand.class,
            ChangeCommands.DeleteCommand.class,
            ChangeCommands.DedupeCommand.class,
            ChangeCommands.AddColumnCommand.class,
            MaintainCommand.class,
            UpkeepCommands.CompactCommand.class,
            UpkeepCommands.VacuumCommand.class,
            UpkeepCommands.RetentionCommand.class,
            CopyCommand.class,
            IcebergCommand.class,
            UpkeepCommands.DropCommand.class
        })
public final class Main {
    static final int FAILURE = 1;
    static final int BAD_USAGE = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 200,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version of TickLake.")
    boolean version;

    final Console console;

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] args) {
        // Not System.out, which hides that the reader of a pipe has gone.
        Console console = new Console(
                new FileOutputStream(FileDescriptor.out),
                System.err,
                Console.errorIsTerminal(),
                Console.outputIsTerminal());
        System.exit(run(console, args));
    }

    /** Runs a command in this process, with UTF-8 text on the two streams, and returns its exit code. */
    public static int run(OutputStream out, OutputStream err, String... args) {
        return run(new Console(out, err, false, false), args);
    }

    static int run(Console console, String... args) {
        CommandLine command = parserFor(new Main(console), args);
        command.getCommandSpec()
                .version("ticklake "
                        + Objects.toString(Main.class.getPackage().getImplementationVersion(), "(development)"));
        Converters.register(command);
        try {
            Arguments.refuseSecrets(args);
            return command.setOut(new PrintWriter(console.out))
                    .setErr(console.err)
                    .setExpandAtFiles(false)
                    .setUsageHelpWidth(100)
                    .setUsageHelpLongOptionsMaxWidth(26)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((e, arguments) -> badUsage(console, e))
                    .execute(args);
        } catch (InvalidInputException e) {
            console.error(String.valueOf(e.getMessage()));
            return BAD_USAGE;
        } finally {
            command.getOut().flush();
            console.err.flush();
        }
    }

    /** Picocli inspects every subcommand that it is given, so a call that names one gets a parser of that one alone. */
    private static CommandLine parserFor(Main main, String... args) {
        Command all = Main.class.getAnnotation(Command.class);
        for (Class<?> subcommand : all.subcommands()) {
            if (args.length > 0
                    && subcommand.getAnnotation(Command.class).name().equals(args[0])) {
                CommandSpec root = CommandSpec.wrapWithoutInspection(main).name(all.name());
                root.addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .order(200)
                        .scopeType(ScopeType.INHERIT)
                        .description("Show this help.")
                        .build());
                return new CommandLine(root).addSubcommand(subcommand);
            }
        }
        return new CommandLine(main);
    }

    private static int badUsage(Console console, ParameterException e) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() == null && !(e instanceof UnmatchedArgumentException)) {
            command.usage(console.err);
        } else {
            console.error(String.valueOf(e.getMessage()));
            UnmatchedArgumentException.printSuggestions(e, console.err);
            console.tell("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return BAD_USAGE;
    }
}
