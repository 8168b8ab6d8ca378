package io.ticklake.store.internal.bucket;

import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import org.jspecify.annotations.Nullable;

/** HTTP lets a server ignore a range and send the whole object, and neither SDK notices. */
public final class RangeHeaders {
    private RangeHeaders() {}

    /** Whether a reply's body starts elsewhere than was asked. A whole object does serve for its start or its end. */
    public static boolean disagree(@Nullable String range, @Nullable String contentRange) {
        if (range == null || range.startsWith("bytes=-") || range.startsWith("bytes=0-")) {
            return false;
        }
        String start = range.substring("bytes=".length(), range.indexOf('-'));
        return contentRange == null || !contentRange.startsWith("bytes " + start + "-");
    }

    /** The failure for such a reply. */
    public static RequestFailure ignored() {
        return new RequestFailure(Kind.UNSUPPORTED, "ranged reads");
    }
}
