package io.ticklake.engine.internal.write;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.TableSpec;
import org.junit.jupiter.api.Test;

class RowStagerTest {
    @Test
    void rowsAreNotOfferedAgainAfterAnErrorThatTheCallerSwallowed() {
        RowStager stager = new RowStager(TableSpec.trades(), rows -> {
            throw new OutOfMemoryError("Java heap space");
        });
        stager.tick(0, "A");

        assertThatThrownBy(stager::flush).isInstanceOf(OutOfMemoryError.class);
        assertThatThrownBy(stager::flush).hasMessageContaining("none of it can be committed");
    }
}
