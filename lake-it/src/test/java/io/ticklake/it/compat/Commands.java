package io.ticklake.it.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command line, as the lines of a {@link Baseline}: all that decides whether a script's commands parse. */
record Commands(CommandSpec root) {
    static final String BASELINE = "command-line.txt";

    /** The commands, flags and choices that a manual names. A flag is promised for each command that has it. */
    Baseline shownBy(ShownNames manual) {
        return Baseline.of(describe(root.name(), root, manual::showsCommandWord).stream());
    }

    /** The promises of a baseline that this command line breaks. */
    List<String> breaks(Baseline baseline) {
        return baseline.brokenBy(describe(root.name(), root, word -> true));
    }

    private static List<String> describe(String spelling, CommandSpec command, Predicate<String> wanted) {
        List<String> facts = new ArrayList<>(List.of("is a command"));
        for (OptionSpec option : command.options()) {
            if (option.required() && option.group() == null) {
                facts.add("requires " + option.longestName());
            }
            for (String name : option.names()) {
                if (wanted.test(name)) {
                    facts.add(option.arity().max() > 0 ? name + " VALUE" : name);
                    facts.addAll(valuesOf(name, option, wanted));
                }
            }
        }
        for (PositionalParamSpec argument : command.positionalParameters()) {
            String name = "argument " + (argument.index().min() + 1);
            if (argument.required()) {
                facts.add("requires " + name);
            }
            facts.add(name);
            facts.addAll(valuesOf(name, argument, wanted));
        }
        facts.replaceAll(fact -> spelling + ": " + fact);
        command.subcommands().forEach((name, sub) -> {
            if (wanted.test(name)) {
                facts.addAll(describe(spelling + " " + name, sub.getCommandSpec(), wanted));
            }
        });
        return facts;
    }

    private static List<String> valuesOf(String name, ArgSpec argument, Predicate<String> wanted) {
        List<String> values = new ArrayList<>();
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(choice -> values.add(choice.toLowerCase(Locale.ROOT)));
            values.removeIf(wanted.negate());
        }
        if (argument.isMultiValue()) {
            values.add("repeats");
        }
        return values.stream().map(value -> name + " " + value).toList();
    }
}
