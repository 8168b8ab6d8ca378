package io.ticklake.engine.internal.plan;

import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.scan.FileSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What sets a live cursor's queries apart from others.
 *
 * @param tables gives the table of a scan's files; null if each scan stays at its version
 */
public record Following(Watermark watermark, @Nullable Function<FileSet, GrowingTable> tables) {
    /** For an ordinary query. */
    public static final Following NONE = new Following(Watermark.NONE, null);
}
