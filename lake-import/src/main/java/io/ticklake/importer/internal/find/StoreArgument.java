package io.ticklake.importer.internal.find;

import static java.util.Objects.requireNonNull;

import io.ticklake.Meter;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.StorageException;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A key, prefix or glob in a bucket or another store. */
final class StoreArgument implements Argument {
    private static final String LOG = "_delta_log/";

    private final ObjectStore store;
    private final String key;
    private final Meter meter = new Meter();
    private final Map<String, ObjectInfo> listed = new HashMap<>();
    private final Map<String, Boolean> isTable = new HashMap<>();
    /** The prefix below which everything has been listed, if any has. */
    private @Nullable String searched;

    /** The key is empty for the store's root. */
    StoreArgument(ObjectStore store, String key) {
        this.store = store;
        this.key = key.replaceFirst("/+$", "");
    }

    @Override
    public Optional<TableInput> table(BulkAccess engine) {
        return key.isEmpty() || Glob.of(key).isPresent() || !hasLog(key + "/")
                ? Optional.empty()
                : Optional.of(TableInput.open(store.locate(key), store.locate(key), engine, store, key));
    }

    @Override
    public Optional<String> file() {
        Optional<ObjectInfo> object = key.isEmpty() ? Optional.empty() : first(key);
        object.ifPresent(found -> listed.put(found.key(), found));
        return object.map(ObjectInfo::key).filter(key::equals);
    }

    @Override
    public List<String> search() {
        Glob glob = Glob.of(key).orElse(null);
        String root = glob != null ? glob.root() : key.isEmpty() ? "" : key + "/";
        List<String> found = new ArrayList<>();
        try (Stream<ObjectInfo> objects = store.list(glob != null ? glob.prefix() : root, "", meter)) {
            objects.forEach(object -> {
                String path = object.key().substring(root.length());
                if (FileNames.isInDeltaLog(path)) {
                    isTable.put(object.key().substring(0, object.key().lastIndexOf(LOG)), true);
                }
                if (!FileNames.isHidden(path) && (glob == null || glob.matches(Path.of(path)))) {
                    listed.put(object.key(), object);
                    found.add(object.key());
                }
            });
        }
        searched = root;
        return found;
    }

    @Override
    public Optional<String> tableAround(String file) {
        for (int end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) {
            String folder = file.substring(0, end + 1);
            boolean seen = searched != null && folder.length() > searched.length();
            if (isTable.computeIfAbsent(folder, unknown -> !seen && mayHaveLog(folder))) {
                return Optional.of(store.locate(file.substring(0, end)));
            }
        }
        return Optional.empty();
    }

    @Override
    public StoredFile open(String file) {
        return new StoredFile.Remote(store, requireNonNull(listed.get(file)));
    }

    /** Rights to a vendor's bucket often end at one prefix, so a folder above it may not be listed. */
    private boolean mayHaveLog(String folder) {
        try {
            return hasLog(folder);
        } catch (StorageException e) {
            if (e.isRetryable()) {
                throw e;
            }
            return false;
        }
    }

    private boolean hasLog(String folder) {
        return first(folder + LOG).isPresent();
    }

    private Optional<ObjectInfo> first(String prefix) {
        try (Stream<ObjectInfo> objects = store.list(prefix, "", meter)) {
            return objects.findFirst();
        }
    }
}
