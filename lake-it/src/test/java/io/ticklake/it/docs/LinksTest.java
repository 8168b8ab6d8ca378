package io.ticklake.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every relative link of the manual leads to a file, and to a heading if it names one. */
class LinksTest {
    private static final Pattern FENCED_CODE = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.*)$");
    private static final Pattern TARGET = Pattern.compile("(?m)(?:]\\(|^\\[[^]^]+]: +|(?:src|href)=\")([^\\s)\"]+)");

    @ParameterizedTest
    @MethodSource("io.ticklake.it.docs.Manual#pages")
    void resolve(Path page) throws IOException {
        assertThat(brokenLinks(page)).as("broken links in %s", page).isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                # The `date` column, again
                # Twice
                # Twice
                ```sh
                # Comment [code](no.md)
                ```
                [a](#the-date-column-again) [b](a.md#twice-1) [c](https://example.com/x) `[code](no.md)`
                [d](b.md) [e](#comment) ![f](a.md#twice-2)
                """);
        assertThat(brokenLinks(page)).containsExactly("b.md", "#comment", "a.md#twice-2");
    }

    private static List<String> brokenLinks(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (MatchResult link : TARGET.matcher(prose(page).replaceAll("`[^`\n]*`", ""))
                .results()
                .toList()) {
            URI target = URI.create(link.group(1));
            if (!target.isAbsolute()) {
                Path file = target.getPath().isEmpty() ? page : page.resolveSibling(target.getPath());
                if (!Files.exists(file)
                        || (target.getFragment() != null && !anchors(file).contains(target.getFragment()))) {
                    broken.add(link.group(1));
                }
            }
        }
        return broken;
    }

    /** As GitHub makes them from headings. */
    private static Set<String> anchors(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        HEADING.matcher(prose(page)).results().forEach(heading -> {
            String name = heading.group(1)
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("]\\([^)]*\\)|[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = name;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = name + "-" + repeat;
            }
        });
        return anchors;
    }

    private static String prose(Path page) throws IOException {
        return FENCED_CODE.matcher(Files.readString(page)).replaceAll("");
    }
}
