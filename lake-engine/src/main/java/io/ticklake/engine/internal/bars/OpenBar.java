package io.ticklake.engine.internal.bars;

/** One series' bar in the making; it is reused for the next. */
final class OpenBar {
    /** About what one takes on the heap, with its place in a list. */
    static final int BYTES = 160;

    final int series;
    long start;
    long end;

    /** The end, or the market's next close if that is sooner. Ticks before it belong to the bar without a further test. */
    long openUntil;

    /** The rows so far: ticks, or shorter bars. */
    long rows;

    double open;
    double high;
    double low;
    double close;
    double volume;
    double value;

    /** For bars by value: like {@link #value}, but of the prices without their sign. */
    double turnover;

    // For a midpoint: the latest of each side, which is NaN while there is none, and when either was quoted.
    double bid = Double.NaN;
    double ask = Double.NaN;
    long quotedAt;

    // For a bar of shorter bars: the sum of their ticks, and where the latest ends.
    double innerTicks;
    long innerEnd;

    OpenBar(int series) {
        this.series = series;
    }

    /**
     * Adds one row, and those after it and before {@code to} for as long as they are of its series and lie before
     * {@link #openUntil}. Their prices and sizes must be finite and have no sign.
     *
     * @return the first row that it did not add
     */
    int addRun(TickBlock block, int from, int to) {
        int entry = block.entries[from];
        double price = block.price(from);
        open = rows == 0 ? price : open;
        // Doubles without a sign have the order of their bits, whose maximum and minimum are cheaper to find.
        long highest = Double.doubleToRawLongBits(price);
        long lowest = highest;
        double shares = volume;
        double money = value;
        int row = from;
        do {
            price = block.price(row);
            double size = block.size(row);
            long bits = Double.doubleToRawLongBits(price);
            highest = bits + atLeastZero(highest - bits);
            lowest = bits - atLeastZero(bits - lowest);
            shares += size;
            money += price * size;
        } while (++row < to && block.times[row] < openUntil && block.entries[row] == entry);
        high = rows == 0 ? Double.longBitsToDouble(highest) : Math.max(high, Double.longBitsToDouble(highest));
        low = rows == 0 ? Double.longBitsToDouble(lowest) : Math.min(low, Double.longBitsToDouble(lowest));
        close = price;
        volume = shares;
        value = money;
        rows += row - from;
        return row;
    }

    /** Adds one tick, whose price and size are finite. */
    void add(double price, double size) {
        if (rows++ == 0) {
            open = price;
            high = price;
            low = price;
        } else {
            high = Math.max(high, price);
            low = Math.min(low, price);
        }
        close = price;
        volume += size;
        value += price * size;
    }

    void empty() {
        rows = 0;
        volume = 0;
        value = 0;
        turnover = 0;
    }

    /** Without a branch, which a short bar would often mispredict. */
    private static long atLeastZero(long value) {
        return value & ~(value >> (Long.SIZE - 1));
    }
}
