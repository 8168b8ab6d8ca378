package io.ticklake.engine.plans;

/** The model has no result for a step: the manual refuses it, or it would be too large for a test. */
final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Refused(String reason) {
        super(reason);
    }

    static void unless(boolean holds, String reason) {
        if (!holds) {
            throw new Refused(reason);
        }
    }
}
