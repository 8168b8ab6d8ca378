package io.ticklake.store.internal.bucket;

import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Why one attempt failed. Servers may quote a request's credentials in their error texts, so of a server's reply this
 * keeps only the status and the error code, and never the SDK's exception.
 */
public final class RequestFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final String MALFORMED = "the reply is cut short, or comes from a gateway and not from the store";

    /** The codes of a 403 that other credentials or more rights would settle: S3's, and then GCS's. */
    private static final Set<String> OF_CREDENTIALS = Set.of(
            "AccessDenied",
            "Forbidden",
            "InvalidAccessKeyId",
            "InvalidSecurity",
            "SignatureDoesNotMatch",
            "forbidden",
            "insufficientPermissions");

    /** What Apache's HTTP clients, of which either may be absent, throw when they get no connection in time. */
    private static final Set<String> NO_CONNECTION =
            Set.of("ConnectTimeoutException", "ConnectionRequestTimeoutException", "ConnectionPoolTimeoutException");

    /** What the failure means to the caller. */
    public enum Kind {
        NO_OBJECT,
        /** A 404 that is not in the store's words. A gateway with no route sends that, and so do some emulators. */
        BARE_404,
        NO_BUCKET,
        /** The request's condition did not hold. */
        CONDITION_FAILED,
        NO_CREDENTIALS,
        /** Never sent, because the service that issues credentials is busy or cannot be reached. */
        NO_CREDENTIALS_YET,
        DENIED,
        /** The server lacks a feature. */
        UNSUPPORTED,
        /** The object is stored compressed, so that its bytes have no offsets. */
        COMPRESSED,
        /** Refused for good, for another reason. */
        REJECTED,
        /** Refused for now, with no effect. */
        BUSY,
        /** Never sent. */
        UNREACHABLE,
        /** It may or may not have taken effect. */
        UNCLEAR;

        /** What an HTTP status means, unless its cloud gives the error code a meaning of its own. */
        public static Kind of(int status, @Nullable String code) {
            return switch (status) {
                case 401 -> DENIED;
                case 403 -> code == null || OF_CREDENTIALS.contains(code) ? DENIED : REJECTED;
                case 404 -> code == null ? BARE_404 : REJECTED;
                case 408, 409, 429 -> BUSY;
                case 412 -> CONDITION_FAILED;
                case 501 -> UNSUPPORTED;
                default -> status >= 500 || status < 300 ? UNCLEAR : REJECTED;
            };
        }

        /** Whether another attempt may succeed. */
        public boolean mayPass() {
            return mayHaveLanded() || this == BUSY || this == UNREACHABLE || this == NO_CREDENTIALS_YET;
        }

        boolean mayHaveLanded() {
            return this == UNCLEAR || this == BARE_404;
        }
    }

    private final Kind kind;

    public RequestFailure(Kind kind, String detail) {
        super(detail);
        this.kind = kind;
    }

    /** A failure that the server reported. */
    public static RequestFailure ofReply(Kind kind, int status, @Nullable String code) {
        String said = code != null && code.matches("[\\w.]+") ? " " + code : "";
        return new RequestFailure(kind, "HTTP " + status + (kind == Kind.BARE_404 ? ", as from a gateway" : said));
    }

    /** A reply that is cut short, or that no store would give: a web server's page, for instance. */
    public static RequestFailure malformed() {
        return new RequestFailure(Kind.UNCLEAR, MALFORMED);
    }

    /** Fails as {@link #malformed} unless a reply holds what only the store would say. */
    public static void requireGenuine(boolean genuine) {
        if (!genuine) {
            throw malformed();
        }
    }

    /** A failure to get a whole reply. Only the network's own words are kept, as a parser's quote the server. */
    public static RequestFailure ofTransport(Throwable failure) {
        Kind kind = Kind.UNCLEAR;
        String detail = MALFORMED;
        for (Throwable cause : causesOf(failure)) {
            if (cause instanceof RequestFailure wrapped) {
                return wrapped;
            }
            if (NO_CONNECTION.contains(cause.getClass().getSimpleName())
                    || cause instanceof ConnectException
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

    /** A failure and its causes, outermost first. */
    public static List<Throwable> causesOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    }

    /** Whether this very exception, apart from its causes, comes from the network. */
    public static boolean isOfNetwork(Throwable failure) {
        return failure instanceof SocketException
                || failure instanceof InterruptedIOException
                || failure instanceof UnknownHostException
                || failure instanceof SSLException;
    }
}
