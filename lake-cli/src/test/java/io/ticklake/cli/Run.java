package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One command, run in this process. */
record Run(int exit, String out, String err) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    static Run of(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Stream<?> flat =
                Arrays.stream(args).flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg));
        int exit = Main.run(out, err, flat.map(Object::toString).toArray(String[]::new));
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    static Run ok(Object... args) {
        Run run = of(args);
        assertThat(run.exit).as(run.err).isZero();
        return run;
    }

    /** Standard output as JSON lines. */
    List<JsonNode> rows() {
        return out.lines().map(Run::json).toList();
    }

    /** The last line of standard error. */
    JsonNode stats() {
        return json(err.lines().reduce("", (earlier, later) -> later));
    }

    static JsonNode json(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
