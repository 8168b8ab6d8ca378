package io.ticklake.testservers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a multipart body, as GCS uses for small uploads and for batches. */
final class MimeParts {
    private MimeParts() {}

    /** The contents of the parts, without their headers. */
    static List<byte[]> of(HttpMessage request) {
        String boundary = request.header("Content-Type").replaceFirst(".*boundary=\"?([^\";]+).*", "$1");
        String[] pieces =
                ("\r\n" + new String(request.body(), ISO_8859_1)).split(Pattern.quote("\r\n--" + boundary), -1);
        return Arrays.stream(pieces, 1, pieces.length - 1)
                .map(piece -> piece.substring(piece.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1))
                .toList();
    }
}
