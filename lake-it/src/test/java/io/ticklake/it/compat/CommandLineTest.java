package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.cli.Main;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A script written for the last release still parses. The baseline has a line for each command, flag and choice. */
class CommandLineTest {
    private static final String REQUIRED = " is required";

    private final Set<String> current = new TreeSet<>();

    CommandLineTest() {
        describe("ticklake", CommandSpec.forAnnotatedObject(Main.class));
    }

    @Test
    void keepsWhatTheBaselinePromises() throws IOException {
        String baseline = Baseline.read("command-line.txt", String.join("\n", current) + "\n");
        assertThat(breaksSince(baseline.lines().toList())).isEmpty();
    }

    @Test
    void aRemovedFlagAndANewDemandAreFound() {
        Set<String> older = new TreeSet<>(current);
        older.add("ticklake scan --shuffle");
        older.add("ticklake scan --once" + REQUIRED);
        older.remove("ticklake scan argument 1" + REQUIRED);
        assertThat(breaksSince(List.copyOf(older)))
                .containsExactly("gone: ticklake scan --shuffle", "new: ticklake scan argument 1 is required");
    }

    private List<String> breaksSince(List<String> baseline) {
        List<String> breaks = new ArrayList<>();
        baseline.stream()
                .filter(line -> !line.endsWith(REQUIRED) && !current.contains(line))
                .forEach(line -> breaks.add("gone: " + line));
        current.stream()
                .filter(line -> line.endsWith(REQUIRED) && !baseline.contains(line))
                .filter(line -> baseline.contains(line.replaceFirst(" (-|argument ).*", "")))
                .forEach(line -> breaks.add("new: " + line));
        return breaks;
    }

    private void describe(String command, CommandSpec spec) {
        current.add(command);
        for (OptionSpec option : spec.options()) {
            for (String name : option.inherited() ? new String[0] : option.names()) {
                describe(command + " " + name, option, option.arity().max() > 0 ? " VALUE" : "");
            }
        }
        for (PositionalParamSpec argument : spec.positionalParameters()) {
            describe(command + " argument " + (argument.index().min() + 1), argument, "");
        }
        spec.subcommands().forEach((name, sub) -> describe(command + " " + name, sub.getCommandSpec()));
    }

    private void describe(String name, ArgSpec argument, String value) {
        current.add(name + value);
        if (argument.isMultiValue()) {
            current.add(name + " repeats");
        }
        if (argument.required() && argument.group() == null) {
            current.add(name + REQUIRED);
        }
        if (argument.completionCandidates() != null) {
            argument.completionCandidates()
                    .forEach(choice -> current.add(name + " " + choice.toLowerCase(Locale.ROOT)));
        }
    }
}
