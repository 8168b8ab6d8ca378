package io.ticklake.importer.internal.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PicklesTest {
    @ParameterizedTest
    @ValueSource(strings = {"cmymodule\nThing\n(Vx\ntR.", "cdecimal\nDecimal\n(V1.5\ntR.", "c__builtin__\nset\n((ltR."})
    void aCallInAPickleBuildsNothingEvenWhereTheLibraryKnowsTheClass(String pickle) throws IOException {
        assertThat(Pickles.read(pickle.getBytes(UTF_8))).isInstanceOf(Pickles.Instance.class);
    }

    @Test
    void plainDataComesOutAsItIs() throws IOException {
        assertThat(Pickles.read("(lp0\nVamount\np1\naI7\na.".getBytes(UTF_8))).isEqualTo(List.of("amount", 7));
    }
}
