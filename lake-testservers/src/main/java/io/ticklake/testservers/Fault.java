package io.ticklake.testservers;

import java.io.IOException;

/** What the proxy does with a request in place of passing it on and passing its reply back. */
public interface Fault {
    /** The server behind the proxy. */
    interface Server {
        HttpMessage send(HttpMessage request) throws IOException;
    }

    /** The request takes effect, and the connection drops in place of its reply. */
    Fault LOST_REPLY = (request, server) -> {
        server.send(request);
        throw new IOException("The reply is lost");
    };

    /** The connection drops before the server sees the request. */
    Fault LOST_REQUEST = (request, server) -> {
        throw new IOException("The request is lost");
    };

    /** The connection drops halfway through the reply's body. */
    Fault CUT_BODY = (request, server) -> server.send(request).withHalfOfBody();

    /** Throwing drops the connection. */
    HttpMessage apply(HttpMessage request, Server server) throws IOException;

    /** An error in the form of the request's cloud, from a server that did nothing. Its text quotes the credentials. */
    static Fault error(int status, String code) {
        return (request, server) -> {
            String text = "Injected into a request from " + request.header("Authorization");
            return request.path().contains("/storage/v1")
                    ? FakeGcs.error(status, code, text)
                    : HttpMessage.reply(
                            status,
                            "application/xml",
                            "<Error><Code>" + code + "</Code><Message>" + text + "</Message></Error>");
        };
    }

    /** As {@link #error}, but the request takes effect. */
    static Fault errorAfterEffect(int status, String code) {
        return (request, server) -> {
            server.send(request);
            return error(status, code).apply(request, server);
        };
    }
}
