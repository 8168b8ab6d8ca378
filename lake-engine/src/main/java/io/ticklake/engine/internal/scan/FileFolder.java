package io.ticklake.engine.internal.scan;

import io.ticklake.Meter;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.ReadHints;

/**
 * Where a table's data files lie.
 *
 * @param prefix what turns a file's path into its key: empty, or ending in {@code /}
 * @param footers the cache for this store's footers
 * @param meter where the requests are counted
 * @param readOnce whether its files are unlikely to be read again, so that they are kept out of the replay cache
 */
public record FileFolder(
        ObjectStore store,
        String prefix,
        FileIdentities identities,
        FooterCache footers,
        Meter meter,
        boolean readOnce) {
    /** The folder of one of our own tables. */
    public FileFolder(ObjectStore store, String prefix, FooterCache footers, Meter meter) {
        this(store, prefix, FileIdentities.OWN_TABLE, footers, meter, false);
    }

    /** The same folder, whose footers are always read from the store. */
    public FileFolder uncached() {
        return new FileFolder(store, prefix, identities, new FooterCache(0), meter, readOnce);
    }

    /** Its path or URI. */
    public String location() {
        return store.locate(prefix);
    }

    /** A file's path or URI. */
    public String locate(FileEntry file) {
        return store.locate(keyOf(file));
    }

    public String keyOf(FileEntry file) {
        return prefix + file.path();
    }

    /** The store through which a file's ranges are read. It gives that file's bytes, and never a successor's. */
    public ObjectStore storeOf(FileEntry file) {
        return identities.storeOf(store, keyOf(file), file);
    }

    /** Text that tells a file from all others that have had its key. */
    public String describeIdentity(FileEntry file) {
        ObjectIdentity object = identityOf(file);
        ObjectInfo listed = object.listed();
        return object.key()
                + '\0'
                + object.context()
                + (listed == null ? "" : " " + listed.bytes() + " " + listed.modified() + " " + listed.revision());
    }

    public ReadHints readHints() {
        return store.readHints();
    }

    FileFolder meteredBy(Meter another) {
        return new FileFolder(store, prefix, identities, footers, new Meter(meter, another), readOnce);
    }

    FileFolder forOneRead() {
        return new FileFolder(store, prefix, identities, footers, meter, true);
    }

    boolean hasLastingIdentity(FileEntry file) {
        return identities.isLasting(keyOf(file), file);
    }

    ObjectIdentity identityOf(FileEntry file) {
        return identities.of(keyOf(file), file);
    }
}
