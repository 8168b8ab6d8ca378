package io.ticklake.txlog.internal.action;

/** A v2 checkpoint's pointer to a file in {@code _delta_log/_sidecars} that holds some of its adds and removes. */
public record Sidecar(String path, long sizeInBytes) {
    public static Sidecar from(Fields fields) {
        return new Sidecar(fields.string("path"), fields.number("sizeInBytes"));
    }
}
