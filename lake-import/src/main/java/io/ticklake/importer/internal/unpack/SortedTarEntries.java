package io.ticklake.importer.internal.unpack;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** A tar's entries in natural order, for one that has them in another. A first pass finds where each lies. */
final class SortedTarEntries implements Archive {
    private final Iterator<TarEntries.Tarred> entries;
    private final SeekableByteChannel channel;

    /** The caller closes the blob. */
    SortedTarEntries(Blob blob) throws IOException {
        List<TarEntries.Tarred> all = new ArrayList<>();
        Quota quota = new Quota(blob.size());
        TarEntries tar = new TarEntries(blob.stream());
        for (TarEntries.Tarred entry; (entry = tar.next()) != null; ) {
            quota.countEntry(entry.name());
            all.add(entry);
        }
        all.sort(Comparator.comparing(Entry::name, NaturalOrder::compare));
        this.entries = all.iterator();
        this.channel = blob.channel();
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (!entries.hasNext()) {
            return null;
        }
        TarEntries.Tarred entry = entries.next();
        InputStream bytes = BoundedInputStream.builder()
                .setInputStream(Channels.newInputStream(channel.position(entry.offset())))
                .setMaxCount(entry.size())
                .get();
        return new TarEntries.Tarred(entry.name(), entry.plain(), entry.offset(), entry.size(), bytes);
    }

    @Override
    public void close() {}
}
