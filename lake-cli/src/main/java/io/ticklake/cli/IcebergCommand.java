package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.iceberg.Iceberg;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "iceberg", description = "Write or update Iceberg metadata for a table, and print its location.")
final class IcebergCommand extends TableCommand {
    @Option(names = "--remove", description = "Delete the Iceberg metadata, and the tags that pin its snapshots.")
    boolean remove;

    @Override
    long run(Lake lake) {
        if (remove) {
            boolean removed = Iceberg.remove(table(lake));
            console().tell((removed ? "Removed the" : "There is no") + " Iceberg metadata of " + ref.location());
            return 0;
        }
        Iceberg.Export export = Iceberg.export(table(lake));
        export.tagsLeftOut().forEach((tag, reason) -> console().tell("Left out the tag '" + tag + "': " + reason));
        console()
                .tell(
                        export.changed()
                                ? "Iceberg now shows version " + export.version()
                                : "Nothing has changed since the last export");
        console().print(export.metadataLocation());
        return 0;
    }
}
