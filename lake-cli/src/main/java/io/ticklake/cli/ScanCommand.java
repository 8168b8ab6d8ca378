package io.ticklake.cli;

import picocli.CommandLine.Command;

@Command(name = "scan", description = "Print the ticks that match, in no particular order.")
final class ScanCommand extends QueryCommand {
    @Override
    long query() {
        return deliver(finished(input()));
    }
}
