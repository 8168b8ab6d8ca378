package io.ticklake.internal;

/** A scan that can say what its version holds. A {@link io.ticklake.ScanPiece} knows its table again by that. */
public interface VersionDigested {
    /** The same in every faithful copy of a table, and different where the same version number holds other files. */
    String versionDigest();
}
