package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.TickKey;
import io.ticklake.Verification;
import io.ticklake.engine.internal.keys.UniqueRows;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileCheck;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.ParallelJobs;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.txlog.internal.Audit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks a table: every commit; the size, footer, deletion vectors and every page of each file that a readable version needs; and
 * its key.
 */
final class Verifier {
    private Verifier() {}

    static Verification verify(TableFiles table) {
        try (Grant grant = table.grant("verification")) {
            return verify(table, grant);
        }
    }

    private static Verification verify(TableFiles table, Grant grant) {
        Audit audit = table.log().audit();
        FileSet cached = table.fileSet(audit.latest().spec(), audit.needed());
        if (cached.folder().readHints().cached()) {
            throw new InvalidInputException(
                    "Verify without the disk cache, whose pages would be checked in place of the store's");
        }
        // What is in the store is in question, so no footer may come from the cache.
        FileSet fileSet = new FileSet(cached.resources(), cached.folder().uncached(), cached.table(), cached.files());
        List<List<FileEntry>> files = List.copyOf(audit.needed().stream()
                .collect(Collectors.groupingBy(FileEntry::path, LinkedHashMap::new, Collectors.toList()))
                .values());
        List<Map<String, String>> faults = ParallelJobs.map(
                table.resources(), grant, files.size(), files, (versions, part) -> faultsOf(fileSet, versions, audit));

        List<String> problems = new ArrayList<>(audit.problems());
        if (faults.stream().anyMatch(found -> !found.isEmpty())) {
            // A vacuum may have run meanwhile, and its deletions are no damage.
            Set<String> stillNeeded =
                    table.log().audit().needed().stream().map(FileEntry::id).collect(Collectors.toSet());
            faults.stream()
                    .flatMap(found -> found.entrySet().stream())
                    .filter(fault -> stillNeeded.contains(fault.getKey()))
                    .map(Map.Entry::getValue)
                    .distinct()
                    .forEach(problems::add);
        }
        if (problems.isEmpty()) {
            duplicatesIn(
                            fileSet.files(audit.latest().files()),
                            audit.latest().spec().key(),
                            grant)
                    .ifPresent(problems::add);
        }
        long bytes =
                files.stream().mapToLong(versions -> versions.get(0).bytes()).sum();
        return new Verification(audit.latest().version(), files.size(), bytes, List.copyOf(problems));
    }

    /** Other engines know nothing of a key. */
    private static Optional<String> duplicatesIn(FileSet files, @Nullable TickKey key, Grant grant) {
        if (key == null) {
            return Optional.empty();
        }
        List<Column> columns =
                key.columns().stream().map(files.table().schema()::column).toList();

        try (UniqueRows rows = new UniqueRows(
                key, new OrderedRows(files, Predicate.constant(true), columns, grant), grant.part("keys"))) {
            return Optional.of(rows.countDropped())
                    .filter(count -> count > 0)
                    .map(count -> "The key " + String.join(", ", key.columns()) + " has " + count
                            + (count == 1 ? " duplicate" : " duplicates")
                            + ", which another engine must have written; dedupe the table");
        }
    }

    /** The faults of one data file under each of its deletion vectors, by {@link FileEntry#id}. Its pages are read once. */
    private static Map<String, String> faultsOf(FileSet fileSet, List<FileEntry> versions, Audit audit) {
        Map<String, String> faults = new LinkedHashMap<>();
        boolean pagesAreSound = false;
        for (FileEntry file : versions) {
            Optional<String> fault = faultOf(fileSet, file, audit, !pagesAreSound);
            fault.ifPresent(message -> faults.put(file.id(), message));
            pagesAreSound |= fault.isEmpty();
        }
        return faults;
    }

    private static Optional<String> faultOf(FileSet fileSet, FileEntry file, Audit audit, boolean readPages) {
        Long storedBytes = audit.storedBytes().get(file.path());
        String location = fileSet.folder().locate(file);
        if (storedBytes == null) {
            return Optional.of(location + " is missing");
        } else if (storedBytes != file.bytes()) {
            return Optional.of(location + " has " + storedBytes + " bytes where the log says " + file.bytes());
        }
        return FileCheck.faultInside(fileSet, file, audit.latest().contains(file), readPages);
    }
}
