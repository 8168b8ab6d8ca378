package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Lake;
import io.ticklake.importer.ActionImporter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "import-actions",
        description = "Load splits, dividends and changes of ticker from LEAN's, Yahoo's or Quandl's files.")
final class ImportActionsCommand extends WriteCommand {
    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "The folder of LEAN's factor_files and map_files, or files with columns of dividends and splits.")
    List<String> inputs = new ArrayList<>();

    @Mixin
    MappingOptions mapping = new MappingOptions();

    @Override
    long run(Lake lake) {
        Commit commit = ActionImporter.into(lake, ref.unpinnedName())
                .mapping(UsageException.checking(mapping::mapping))
                .load(inputs);
        console()
                .tell("Imported " + Words.count(commit.rowsAdded(), "new or changed action") + " into " + ref.location()
                        + ", version " + commit.version());
        report(Result.of(ref.name(), commit));
        return commit.rowsAdded();
    }
}
