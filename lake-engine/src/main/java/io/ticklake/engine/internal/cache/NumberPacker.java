package io.ticklake.engine.internal.cache;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Stores numbers as their distance from the least of them, several to a word: the number of lanes, the least number, and the words.
 *
 * <p>The numbers are cut into as many lanes as fit a word, and word {@code i} holds number {@code i} of each lane. So packing
 * or unpacking a lane is one shift of all words, with one index for source and target, which the JIT turns into vector
 * instructions. That is three times as fast as widening bytes or shorts. With one lane the numbers are stored as they are, and
 * with none they are all equal. Not thread-safe.
 */
final class NumberPacker {
    /** The most that a sequence takes beyond the size of its numbers. */
    static final int HEADER_BYTES = 1 + Long.BYTES;

    /** More lanes would be too short for vector loops. */
    private static final int MAX_LANES = 8;

    private int[] intWords = {};
    private int[] intLane = {};
    private long[] longWords = {};
    private long[] longLane = {};

    /** Writes an array's first numbers, at least one. Its branches are well predicted, and so beat {@code Math.min}. */
    void put(int[] values, int count, ByteBuffer out) {
        int least = values[0];
        int greatest = least;
        for (int i = 0; i < count; i++) {
            if (values[i] > greatest) {
                greatest = values[i];
            } else if (values[i] < least) {
                least = values[i];
            }
        }
        int lanes = lanesFor((long) greatest - least, Integer.SIZE);
        int words = wordsFor(count, lanes);
        out.put((byte) lanes).putLong(least);
        if (lanes > 1) {
            reserveInts(words);
            Arrays.fill(intWords, 0, words, 0);
            for (int from = 0, shift = 0; from < count; from += words, shift += Integer.SIZE / lanes) {
                int length = Math.min(words, count - from);
                System.arraycopy(values, from, intLane, 0, length);
                pack(intLane, length, least, shift, intWords);
            }
        }
        out.asIntBuffer().put(lanes > 1 ? intWords : values, 0, words);
        out.position(out.position() + words * Integer.BYTES);
    }

    void put(long[] values, int count, ByteBuffer out) {
        long least = values[0];
        long greatest = least;
        for (int i = 0; i < count; i++) {
            if (values[i] > greatest) {
                greatest = values[i];
            } else if (values[i] < least) {
                least = values[i];
            }
        }
        int lanes = lanesFor(greatest - least, Long.SIZE);
        int words = wordsFor(count, lanes);
        out.put((byte) lanes).putLong(least);
        if (lanes > 1) {
            reserveLongs(words);
            Arrays.fill(longWords, 0, words, 0);
            for (int from = 0, shift = 0; from < count; from += words, shift += Long.SIZE / lanes) {
                int length = Math.min(words, count - from);
                System.arraycopy(values, from, longLane, 0, length);
                pack(longLane, length, least, shift, longWords);
            }
        }
        out.asLongBuffer().put(lanes > 1 ? longWords : values, 0, words);
        out.position(out.position() + words * Long.BYTES);
    }

    /** Reads numbers into an array, from an index on. */
    void get(ByteBuffer in, int[] target, int to, int count) {
        int lanes = in.get();
        int least = (int) in.getLong();
        int words = wordsFor(count, lanes);
        if (lanes == 0) {
            Arrays.fill(target, to, to + count, least);
        } else if (lanes == 1) {
            in.asIntBuffer().get(target, to, count);
        } else {
            reserveInts(words);
            in.asIntBuffer().get(intWords, 0, words);
            int bits = Integer.SIZE / lanes;
            for (int done = 0, shift = 0; done < count; done += words, shift += bits) {
                unpack(intWords, words, shift, (1 << bits) - 1, least, intLane);
                System.arraycopy(intLane, 0, target, to + done, Math.min(words, count - done));
            }
        }
        in.position(in.position() + words * Integer.BYTES);
    }

    void get(ByteBuffer in, long[] target, int to, int count) {
        int lanes = in.get();
        long least = in.getLong();
        int words = wordsFor(count, lanes);
        if (lanes == 0) {
            Arrays.fill(target, to, to + count, least);
        } else if (lanes == 1) {
            in.asLongBuffer().get(target, to, count);
        } else {
            reserveLongs(words);
            in.asLongBuffer().get(longWords, 0, words);
            int bits = Long.SIZE / lanes;
            for (int done = 0, shift = 0; done < count; done += words, shift += bits) {
                unpack(longWords, words, shift, (1L << bits) - 1, least, longLane);
                System.arraycopy(longLane, 0, target, to + done, Math.min(words, count - done));
            }
        }
        in.position(in.position() + words * Long.BYTES);
    }

    long heldBytes() {
        return 2 * ((long) Integer.BYTES * intWords.length + (long) Long.BYTES * longWords.length);
    }

    private static void pack(int[] lane, int count, int least, int shift, int[] words) {
        for (int i = 0; i < count; i++) {
            words[i] |= (lane[i] - least) << shift;
        }
    }

    private static void pack(long[] lane, int count, long least, int shift, long[] words) {
        for (int i = 0; i < count; i++) {
            words[i] |= (lane[i] - least) << shift;
        }
    }

    private static void unpack(int[] words, int count, int shift, int mask, int least, int[] lane) {
        for (int i = 0; i < count; i++) {
            lane[i] = least + ((words[i] >>> shift) & mask);
        }
    }

    private static void unpack(long[] words, int count, int shift, long mask, long least, long[] lane) {
        for (int i = 0; i < count; i++) {
            lane[i] = least + ((words[i] >>> shift) & mask);
        }
    }

    /** How many distances up to an unsigned range fit a word; 0 if there is no distance. */
    private static int lanesFor(long range, int wordBits) {
        return range == 0 ? 0 : Math.min(MAX_LANES, wordBits / (Long.SIZE - Long.numberOfLeadingZeros(range)));
    }

    private static int wordsFor(int count, int lanes) {
        return lanes == 0 ? 0 : (count + lanes - 1) / lanes;
    }

    private void reserveInts(int words) {
        if (intWords.length < words) {
            intWords = new int[words + words / 8];
            intLane = new int[intWords.length];
        }
    }

    private void reserveLongs(int words) {
        if (longWords.length < words) {
            longWords = new long[words + words / 8];
            longLane = new long[longWords.length];
        }
    }
}
