package io.ticklake.engine.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberPackerTest {
    private final NumberPacker packer = new NumberPacker();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 8, 9, 17, 1000})
    void numbersOfEveryWidthComeBack(int count) {
        Random random = new Random(count);
        for (int bits = 0; bits <= Long.SIZE; bits++) {
            for (long least : new long[] {0, -5, Long.MIN_VALUE, Integer.MIN_VALUE, random.nextLong()}) {
                long range = bits == 0 ? 0 : -1L >>> (Long.SIZE - bits);
                long[] longs = random.longs(count).map(x -> least + (x & range)).toArray();
                longs[random.nextInt(count)] = least;
                longs[random.nextInt(count)] = least + range;
                int[] ints = Arrays.stream(longs).mapToInt(x -> (int) x).toArray();
                // No more room than the writer reserves.
                ByteBuffer bytes = ByteBuffer.allocate(2 * NumberPacker.HEADER_BYTES + 12 * count)
                        .order(ByteOrder.LITTLE_ENDIAN);
                packer.put(ints, count, bytes);
                packer.put(longs, count, bytes);

                int[] readInts = new int[count + 3];
                long[] readLongs = new long[count + 3];
                packer.get(bytes.flip(), readInts, 3, count);
                packer.get(bytes, readLongs, 3, count);

                assertThat(Arrays.copyOfRange(readInts, 3, count + 3)).isEqualTo(ints);
                assertThat(Arrays.copyOfRange(readLongs, 3, count + 3)).isEqualTo(longs);
                assertThat(bytes.remaining()).isZero();
            }
        }
    }
}
