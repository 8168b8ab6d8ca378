package io.ticklake.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** The code in the documentation, so that tests run exactly what users read. */
public final class Docs {
    private Docs() {}

    /** The fenced blocks of one language in a page, whose path counts from the project's root. */
    public static List<String> blocks(String page, String language) throws IOException {
        List<String> blocks = Pattern.compile("^```" + language + "\\R(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE)
                .matcher(Files.readString(Project.ROOT.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).as("%s blocks in %s", language, page).isNotEmpty();
        return blocks;
    }

    /** Compiles the source of a class into a folder, and returns the class path that runs it. */
    public static String compile(String className, String source, Path folder, String classPath) throws IOException {
        Path file = Files.writeString(folder.resolve(className + ".java"), source);
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, "-proc:none", "-encoding", "UTF-8", "-cp", classPath, file.toString());
        assertThat(status).withFailMessage(messages.toString(UTF_8)).isZero();
        return folder + File.pathSeparator + classPath;
    }
}
