package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.iceberg.Iceberg;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "iceberg", description = "Write or update Iceberg metadata for a table, and print its location.")
final class IcebergCommand extends WriteCommand {
    @Option(names = "--remove", description = "Delete the Iceberg metadata, and the tags that pin its snapshots.")
    boolean remove;

    @Override
    long run(Lake lake) {
        Table table = table(lake);
        if (remove) {
            boolean removed = Iceberg.remove(table);
            console().tell((removed ? "Removed the" : "There is no") + " Iceberg metadata of " + ref.location());
            report(Result.atLatest(table).with("changed", removed).with("metadataLocation", null));
            return 0;
        }
        Iceberg.Export export = Iceberg.export(table);
        export.tagsLeftOut().forEach((tag, reason) -> console().tell("Left out the tag '" + tag + "': " + reason));
        console()
                .tell(
                        export.changed()
                                ? "Iceberg now shows version " + export.version()
                                : "Nothing has changed since the last export");
        if (output.isForPeople()) {
            console().print(export.metadataLocation());
        }
        report(Result.at(ref.name(), export.version())
                .with("changed", export.changed())
                .with("metadataLocation", export.metadataLocation()));
        return 0;
    }
}
