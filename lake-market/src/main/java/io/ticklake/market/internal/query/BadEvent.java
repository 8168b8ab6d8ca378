package io.ticklake.market.internal.query;

/** Why an event cannot be applied. Whoever knows which event it was makes that a message for the user. */
final class BadEvent extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadEvent(String reason) {
        super(reason);
    }
}
