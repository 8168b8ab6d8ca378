package io.ticklake.importer.internal.value;

/** One cell cannot be read. The message ends a sentence that begins with the value; the catcher knows the place. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadValue(String reason) {
        // No stack trace: a load may reject millions of rows.
        super(reason, null, false, false);
    }
}
