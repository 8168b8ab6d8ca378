package io.ticklake.bench.report;

/** A table of works by two contenders, with the ratio of their times and a verdict where it has a target. */
final class Ratios {
    /** For a row without a target. */
    static final double NO_TARGET = 0;

    private final Block block;
    private final boolean atLeast;

    private Ratios(Block block, boolean atLeast, String... headings) {
        this.block = block;
        this.atLeast = atLeast;
        block.table(headings);
    }

    /** Begins a table of how many times as fast as a baseline something is. */
    static Ratios speedUps(Block block, String baseline, String measured) {
        return new Ratios(block, true, "Work", baseline + ", ms", measured, "Times as fast", "At least", "");
    }

    /** Begins a table of how many times as long as a baseline something takes. */
    static Ratios costs(Block block, String baseline, String measured) {
        return new Ratios(block, false, "Work", baseline + ", ms", measured, "Times as long", "At most", "");
    }

    void add(String work, Contender baseline, Contender measured, double target) {
        add(work, baseline.millis(work), measured.millis(work), target);
    }

    void add(String work, Figure baseline, Figure measured, double target) {
        Figure ratio = atLeast ? baseline.over(measured) : measured.over(baseline);
        if (target == NO_TARGET) {
            block.row(work, baseline, measured, ratio, "", "");
        } else {
            block.row(
                    work,
                    baseline,
                    measured,
                    ratio,
                    target,
                    Block.verdict(atLeast ? ratio.mean() >= target : ratio.mean() <= target));
        }
    }
}
