package io.ticklake.testservers;

/** What a gateway, a proxy or a web server answers in a store's place. The request never reaches the store. */
public enum GatewayPage implements Fault {
    EMPTY(200, "text/html", ""),
    /** Well-formed XML, as it happens, so an S3 client finds nothing wrong with it. */
    SIGN_IN(200, "text/html", "<html><body>Please sign in</body></html>"),
    JSON(200, "application/json", "{\"status\":\"ok\"}"),
    /** A file on a web server, which has the headers of an object. */
    MAINTENANCE(200, "text/html; charset=utf-8", "<!DOCTYPE html><p>Back soon<br>"),
    NO_ROUTE(404, "text/html", "<html><body>404 Not Found</body></html>");

    private final int status;
    private final String contentType;
    private final String text;

    GatewayPage(int status, String contentType, String text) {
        this.status = status;
        this.contentType = contentType;
        this.text = text;
    }

    @Override
    public HttpMessage apply(HttpMessage request, Server server) {
        HttpMessage page = HttpMessage.reply(status, contentType, text);
        return this == MAINTENANCE
                ? page.withHeader("ETag", "\"5f3a-1f\"").withHeader("Last-Modified", "Fri, 14 Mar 2025 13:30:00 GMT")
                : page;
    }

    /** This page in place of the reply to a request that does take effect. */
    public Fault afterEffect() {
        return (request, server) -> {
            server.send(request);
            return apply(request, server);
        };
    }
}
