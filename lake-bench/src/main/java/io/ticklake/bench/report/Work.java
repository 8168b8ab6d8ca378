package io.ticklake.bench.report;

import io.ticklake.bench.Engine;

/** A trial under the name that the tables give it, with its pace. The contenders of a race use the same names. */
record Work(String name, Trial trial, Pace pace) {
    Work with(String param, Object value) {
        return new Work(name, trial.with(param, value), pace);
    }

    Work at(Pace other) {
        return new Work(name, trial, other);
    }

    /** The same work by a peer. */
    Work by(Engine peer, Pace peersPace) {
        return with("engine", peer).at(peersPace);
    }
}
