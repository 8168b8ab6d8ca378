package io.ticklake.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One process of {@code readers.py}, which answers any number of requests. */
final class Python implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path errors;
    private final Process process;
    private final Writer requests;
    private final BufferedReader replies;

    /** Starts the Python that an environment variable names. */
    Python(String variable, Path folder) throws IOException {
        errors = folder.resolve(variable + ".err");
        process = new ProcessBuilder(System.getenv(variable), "src/test/resources/readers.py")
                .redirectError(errors.toFile())
                .start();
        requests = process.outputWriter(UTF_8);
        replies = process.inputReader(UTF_8);
    }

    List<List<String>> ask(Map<String, Object> request) throws IOException {
        requests.write(JSON.writeValueAsString(request) + "\n");
        requests.flush();
        String reply = replies.readLine();
        assertThat(reply).as("%s: %s", request, Files.readString(errors)).isNotNull();
        return JSON.readValue(reply, new TypeReference<>() {});
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
