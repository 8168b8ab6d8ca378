package io.ticklake.it;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;

/** Public files that other tools wrote, with their true answers. A test that asks for them is skipped if they are not at hand. */
public final class ReferenceData {
    private ReferenceData() {}

    public static Path folder(String name) {
        String root = System.getProperty("ticklake.referenceData", "");
        assumeFalse(root.isBlank(), "ticklake.referenceData is not set");
        return Path.of(root, name);
    }

    public static JsonNode expected(Path folder) throws IOException {
        return new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
    }
}
