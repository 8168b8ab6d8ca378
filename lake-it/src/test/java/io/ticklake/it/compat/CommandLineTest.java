package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.cli.Main;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A script that follows the last release's manual still parses. The other tests try the guard itself, on edited copies
 * of a small command line with a manual of its own.
 */
class CommandLineTest {
    private static final String SMALL_MANUAL = """
            ```sh
            shelf put books --label new --label red
            ```
            Write `--order rising` or `--order falling`. There is no need to --shuffle or to tidy.
            """;

    @Test
    void keepsWhatTheReleasesManualShows() throws IOException {
        Baseline release = Baseline.read(Commands.BASELINE);
        assertThat(release.subjects()).contains("ticklake import", "ticklake replay");
        assertThat(new Commands(CommandSpec.forAnnotatedObject(Main.class)).breaks(release))
                .isEmpty();
    }

    @Test
    void aShownCommandFlagOrChoiceCannotGo() {
        assertThat(breaksAfter(put -> put.parent().removeSubcommand("put"))).contains("gone: shelf put: is a command");
        assertThat(breaksAfter(put -> put.remove(put.findOption("--label"))))
                .contains("gone: shelf put: --label VALUE");
        assertThat(breaksAfter(put -> replace(put, order("rising", "random"))))
                .containsExactly("gone: shelf put: --order falling");
    }

    @Test
    void aShownFlagKeepsItsForm() {
        assertThat(breaksAfter(put -> replace(put, option("--label", String.class))))
                .containsExactly("gone: shelf put: --label repeats");
        assertThat(breaksAfter(put -> replace(put, option("--label", boolean.class))))
                .contains("gone: shelf put: --label VALUE");
    }

    @Test
    void nothingBecomesRequired() {
        assertThat(breaksAfter(put -> put.addOption(required("--owner"))))
                .containsExactly("new: shelf put: requires --owner");
        assertThat(breaksAfter(put -> put.addPositional(argument("1"))))
                .containsExactly("new: shelf put: requires argument 2");
    }

    @Test
    void whatIsNotShownMayGo() {
        assertThat(breaksAfter(put -> put.parent().removeSubcommand("tidy"))).isEmpty();
        assertThat(breaksAfter(put -> put.remove(put.findOption("--shuffle")))).isEmpty();
        assertThat(breaksAfter(put -> replace(put, order("rising", "falling")))).isEmpty();
    }

    @Test
    void commandsAndFlagsMayCome() {
        CommandSpec paint = CommandSpec.create().addOption(required("--colour"));
        assertThat(breaksAfter(put -> put.parent().addSubcommand("paint", paint)))
                .isEmpty();
        assertThat(breaksAfter(put -> put.addOption(option("--owner", String.class))))
                .isEmpty();
    }

    /** Releases the small command line, and edits its command {@code put}. */
    private static List<String> breaksAfter(Consumer<CommandSpec> edit) {
        CommandSpec put = CommandSpec.create()
                .addPositional(argument("0"))
                .addOption(option("--label", String[].class))
                .addOption(order("rising", "falling", "random"))
                .addOption(option("--shuffle", boolean.class));
        Commands shelf = new Commands(CommandSpec.create()
                .name("shelf")
                .addSubcommand("put", put)
                .addSubcommand("tidy", CommandSpec.create()));
        Baseline release = shelf.shownBy(new ShownNames().addPage(SMALL_MANUAL));
        edit.accept(put);
        return shelf.breaks(release);
    }

    private static void replace(CommandSpec command, OptionSpec option) {
        command.remove(command.findOption(option.longestName())).addOption(option);
    }

    private static OptionSpec option(String name, Class<?> type) {
        return OptionSpec.builder(name).type(type).build();
    }

    private static OptionSpec required(String name) {
        return OptionSpec.builder(name).type(String.class).required(true).build();
    }

    private static OptionSpec order(String... choices) {
        return OptionSpec.builder("--order")
                .type(String.class)
                .completionCandidates(List.of(choices))
                .build();
    }

    private static PositionalParamSpec argument(String index) {
        return PositionalParamSpec.builder().index(index).required(true).build();
    }
}
