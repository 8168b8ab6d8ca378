package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplayCacheOptionTest extends QueryFixture {
    private static final String CACHE = " --replay-cache lake/replays";

    @BeforeEach
    void load() {
        table("t", "ts,symbol,price / T10:00:02,A,1.5 / T10:00:01,B,2.5 / 2025-03-11T10:00:00Z,A,3.5");
    }

    @Test
    void aSecondCommandReadsWhatTheFirstKept() {
        Run first = run("replay lake/t --stats --to 2025-03-11" + CACHE);
        JsonNode plan =
                run("explain lake/t --replay --output jsonl" + CACHE).rows().get(0);
        Run second = run("replay lake/t --stats --replay-cache-size 2m" + CACHE);

        assertThat(hitsAndMisses(first.stats())).isEqualTo("0 1");
        assertThat(hitsAndMisses(plan)).isEqualTo("1 1");
        assertThat(hitsAndMisses(second.stats())).isEqualTo("1 1");
        assertThat(second.out()).isEqualTo(run("replay lake/t").out());
    }

    @Test
    void aBadSizeIsBadUsage() {
        assertThat(badUsage("replay lake/t --replay-cache-size 2g")).contains("needs --replay-cache");
        assertThat(badUsage("replay lake/t --replay-cache-size 2k" + CACHE)).contains("at least 1 MiB");
    }

    @Test
    void aFolderThatCannotBeMadeIsToldOf() {
        Run run =
                Run.ok("replay", path("t"), "--replay-cache", write("file", "x").resolve("replays"));

        assertThat(run.err()).contains("Reading without the replay cache");
        assertThat(run.out()).isEqualTo(run("replay lake/t").out());
    }

    private static String hitsAndMisses(JsonNode facts) {
        return facts.get("replayCacheHits") + " " + facts.get("replayCacheMisses");
    }
}
