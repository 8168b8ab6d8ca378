package io.ticklake.store.internal.bucket;

import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Objects;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Why one attempt failed. Servers may quote a request's credentials in their error texts, so of a server's reply this
 * keeps only the status and the error code, and never the SDK's exception.
 */
public final class RequestFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final String MALFORMED = "no whole, well-formed reply";

    /** What the failure means to the caller. */
    public enum Kind {
        NO_OBJECT,
        NO_BUCKET,
        /** The condition of a put did not hold. */
        TAKEN,
        NO_CREDENTIALS,
        DENIED,
        UNSUPPORTED,
        /** Refused for good, for another reason. */
        REJECTED,
        /** Refused for now, with no effect. */
        BUSY,
        /** Never sent. */
        UNREACHABLE,
        /** It may or may not have taken effect. */
        UNCLEAR;

        /** What an HTTP status means, where the error code says no more. */
        public static Kind ofStatus(int status) {
            return switch (status) {
                case 401, 403 -> DENIED;
                case 404 -> NO_OBJECT;
                case 408, 409, 429 -> BUSY;
                case 412 -> TAKEN;
                case 501 -> UNSUPPORTED;
                default -> status >= 500 || status < 300 ? UNCLEAR : REJECTED;
            };
        }

        boolean mayPass() {
            return this == BUSY || this == UNREACHABLE || this == UNCLEAR;
        }
    }

    private final Kind kind;

    public RequestFailure(Kind kind, String detail) {
        super(detail);
        this.kind = kind;
    }

    /** A failure that the server reported. */
    public static RequestFailure ofReply(Kind kind, int status, @Nullable String code) {
        return new RequestFailure(kind, "HTTP " + status + (code != null && code.matches("\\w+") ? " " + code : ""));
    }

    /** A reply that is cut short, or that no store would give: a web server's page, for instance. */
    public static RequestFailure malformed() {
        return new RequestFailure(Kind.UNCLEAR, MALFORMED);
    }

    /** A failure to get a whole reply. Only the network's own words are kept, as a parser's quote the server. */
    public static RequestFailure ofTransport(Throwable failure) {
        Kind kind = Kind.UNCLEAR;
        String detail = MALFORMED;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ConnectException
                    || cause instanceof UnknownHostException
                    || cause instanceof NoRouteToHostException
                    || cause instanceof SSLHandshakeException) {
                kind = Kind.UNREACHABLE;
            }
            if (isOfNetwork(cause)) {
                detail = Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName());
                detail = cause instanceof SSLException ? "TLS failed: " + detail : detail;
            }
        }
        return new RequestFailure(kind, detail);
    }

    public Kind kind() {
        return kind;
    }

    private static boolean isOfNetwork(Throwable failure) {
        return failure instanceof SocketException
                || failure instanceof InterruptedIOException
                || failure instanceof UnknownHostException
                || failure instanceof SSLException;
    }
}
