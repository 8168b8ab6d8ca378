package io.ticklake.engine.internal.bars;

/** One symbol's bar in the making; it is reused for the next. */
final class OpenBar {
    final byte[] symbol;

    /** The symbol's entry in the output's pool, until the output is next handed over. */
    int entry;

    long entryGeneration = -1;

    long start;
    long end;

    /** The rows so far: ticks, or stored bars. */
    long ticks;

    double open;
    double high;
    double low;
    double close;
    double volume;
    double value;

    /** The latest of each side, for a midpoint; NaN before the first of a session. */
    double bid = Double.NaN;

    double ask = Double.NaN;
    int quoteDay;

    // For a bar of stored bars: the sum of their ticks, and where the latest ends.
    double storedTicks;
    long lastStoredEnd;

    OpenBar(byte[] symbol) {
        this.symbol = symbol;
    }

    /**
     * Adds one row, and those after it and before {@code to} for as long as they have its symbol and lie before the bar's end.
     * As everywhere, NaN is above every number.
     *
     * @return the first row that it did not add
     */
    int addRun(TickBlock block, int from, int to) {
        int symbolEntry = block.entries[from];
        double price = block.prices[from - block.first];
        if (ticks == 0) {
            open = price;
            high = price;
            low = price;
        }
        double highest = high;
        double lowest = low;
        double shares = volume;
        double money = value;
        int row = from;
        do {
            price = block.prices[row - block.first];
            double size = block.sizes[row - block.first];
            highest = Math.max(highest, price);
            lowest = Math.min(lowest, price);
            shares += size;
            money += price * size;
        } while (++row < to && block.times[row] < end && block.entries[row] == symbolEntry);
        high = highest;
        low = Double.isNaN(lowest) ? lowestNumber(block, from, row) : lowest;
        close = price;
        volume = shares;
        value = money;
        ticks += row - from;
        return row;
    }

    void empty() {
        ticks = 0;
        volume = 0;
        value = 0;
    }

    /** The low with some more rows, passing over NaN. */
    private double lowestNumber(TickBlock block, int from, int to) {
        double lowest = low;
        for (int row = from; row < to; row++) {
            double price = block.prices[row - block.first];
            lowest = Double.isNaN(lowest) ? price : Double.isNaN(price) ? lowest : Math.min(lowest, price);
        }
        return lowest;
    }
}
