package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Meter;
import io.ticklake.error.StorageException;
import io.ticklake.store.PutOutcome;
import java.util.Collection;
import java.util.Random;
import java.util.function.Supplier;

/** One simulated process's way to the store. Any request may stall, fail, lose its reply, get a false 200 or be the process's last. */
final class FaultyStore extends InterceptedStore {
    /** Ends a process. Every later request of it fails too, so none of its clean-up happens. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1L;
    }

    private final Simulation simulation;
    private final Random random;
    private Model.Intent intent;
    private Runnable beforeCommit;
    private boolean crashed;
    private int outageRequests;

    FaultyStore(Simulation simulation) {
        super(simulation.store);
        this.simulation = simulation;
        random = simulation.random;
    }

    /** Says what the commits sent from now on are meant to do. */
    void announce(Model.Intent next) {
        intent = next;
    }

    void beforeNextCommit(Runnable action) {
        beforeCommit = action;
    }

    @Override
    <T> T intercept(Kind kind, String key, Supplier<T> request) {
        boolean fails = approach(kind);
        if (fails && !crashed && (kind == Kind.UPLOAD || kind == Kind.DELETE) && random.nextInt(3) == 0) {
            return throughGateway(kind, request);
        } else if (fails && random.nextBoolean()) {
            throw failure();
        }
        T reply = request.get();
        if (kind == Kind.DELETE) {
            simulation.check(simulation.auditor::checkKeptVersions);
        }
        if (fails) {
            throw failure();
        }
        return reply;
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        Model.Intent sent = intent;
        Supplier<PutOutcome> put = () -> simulation.put(key, content, sent);
        if (beforeCommit != null && !crashed) {
            beforeCommit.run();
            beforeCommit = null;
        }
        if (!approach(Kind.COMMIT)) {
            if (new String(content, UTF_8).contains("Live writer")) {
                meetRecordersFaults(put);
            }
            return put.get();
        }
        PutOutcome reply = PutOutcome.UNKNOWN;
        switch (random.nextInt(6)) {
            case 0 -> throw failure();
            case 1 -> put.get();
            case 2 -> {
                // The client repeats a put whose reply was lost, and meets its own object.
                put.get();
                reply = PutOutcome.EXISTS;
            }
            case 3 -> simulation.deliverLater(put::get);
            case 4 -> reply = Gateway.putIfAbsent(falseReplies(Kind.COMMIT), put);
            default -> simulation.note("the put is lost");
        }
        if (crashed) {
            throw new Crash();
        }
        return reply;
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        super.delete(keys, meter);
        simulation.check(() -> assertThat(keys)
                .as("deleted files")
                .allMatch(key -> inner.list(key, "", meter).findAny().isEmpty()));
    }

    /** Ends the process between two requests. */
    void crash() {
        crashed = true;
    }

    /** A recorder dies with its commit under way, which lands just as the next one sends the same ticks. */
    private void meetRecordersFaults(Supplier<PutOutcome> put) {
        simulation.deliverHeld();
        if (random.nextInt(6) == 0) {
            simulation.note("a recorder dies with its commit under way");
            simulation.hold(put::get);
            crashed = true;
            throw new Crash();
        }
    }

    /** For requests whose result nobody reads. */
    private <T> T throughGateway(Kind kind, Supplier<T> request) {
        if (kind == Kind.UPLOAD) {
            Gateway.upload(falseReplies(kind), random.nextInt(8) == 0, request::get);
        } else {
            Gateway.delete(falseReplies(kind), request::get);
            simulation.check(simulation.auditor::checkKeptVersions);
        }
        return null;
    }

    private int falseReplies(Kind kind) {
        simulation.note("a false 200 at " + kind);
        return 1 + random.nextInt(Gateway.ATTEMPTS);
    }

    /** Lets others run, and decides whether this request goes wrong. */
    private boolean approach(Kind kind) {
        if (crashed || simulation.hasFailed()) {
            throw new Crash();
        }
        int stallPercent = kind == Kind.COMMIT ? 35 : kind == Kind.DELETE ? 25 : 2;
        if (random.nextInt(100) < stallPercent) {
            simulation.note("stalls at " + kind);
            simulation.scheduler.stall(random.nextInt(6));
        }
        simulation.deliverSome();
        if (outageRequests > 0) {
            outageRequests--;
            return true;
        } else if (random.nextDouble() >= simulation.faultRate * (kind == Kind.GET ? 1 : 8)) {
            return false;
        }
        crashed = random.nextInt(4) == 0;
        outageRequests = random.nextInt(4) == 0 ? 10 : 0;
        simulation.note((crashed ? "crashes at " : "fails at ") + kind);
        return true;
    }

    private RuntimeException failure() {
        if (crashed) {
            throw new Crash();
        }
        return new StorageException("simulated failure", true, null);
    }
}
