package io.ticklake.store.internal.bucket;

import io.ticklake.Meter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/** Single attempts at reading a reply's body. Each counts one request and the bytes that arrived, even if it fails. */
public final class Downloads {
    private Downloads() {}

    static byte[] readAll(Supplier<InputStream> request, Meter meter) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (InputStream body = request.get()) {
            body.transferTo(content);
            return content.toByteArray();
        } catch (IOException e) {
            throw RequestFailure.ofTransport(e);
        } finally {
            meter.countGet(content.size());
        }
    }

    /** Advances {@code target} by what arrives. False if the reply was whole and yet too short. */
    public static boolean fill(Supplier<InputStream> request, ByteBuffer target, Meter meter) {
        int start = target.position();
        try (InputStream body = request.get()) {
            while (target.hasRemaining()) {
                int read = body.read(target.array(), target.arrayOffset() + target.position(), target.remaining());
                if (read < 0) {
                    return false;
                }
                target.position(target.position() + read);
            }
        } catch (IOException e) {
            if (target.hasRemaining()) {
                throw RequestFailure.ofTransport(e);
            }
        } finally {
            meter.countGet(target.position() - start);
        }
        return true;
    }
}
