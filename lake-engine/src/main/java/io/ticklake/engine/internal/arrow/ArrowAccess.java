package io.ticklake.engine.internal.arrow;

import io.ticklake.error.UnsupportedFeatureException;
import java.nio.ByteBuffer;
import org.apache.arrow.memory.ArrowBuf;

/** Arrow's IPC code reaches into {@code java.nio}, which the JVM allows only on request. */
public final class ArrowAccess {
    private ArrowAccess() {}

    public static void require() {
        if (!ByteBuffer.class.getModule().isOpen("java.nio", ArrowBuf.class.getModule())) {
            throw new UnsupportedFeatureException(
                    "Arrow IPC files need the JVM flag --add-opens=java.base/java.nio=ALL-UNNAMED");
        }
    }
}
