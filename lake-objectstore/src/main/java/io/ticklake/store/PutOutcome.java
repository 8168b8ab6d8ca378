package io.ticklake.store;

/** What became of a {@link ObjectStore#putIfAbsent conditional put}. */
public enum PutOutcome {
    /** The object is the caller's. */
    CREATED,
    /** The key is taken, possibly by an earlier attempt of this very call whose reply was lost: read it to know. */
    EXISTS,
    /** There was no clear answer. The object may have landed, or may still land. */
    UNKNOWN
}
