package io.ticklake.importer.internal.value;

/** Which of its two times a bar has in a file. */
public enum Stamp {
    START,
    END
}
