package io.ticklake.cli;

import io.ticklake.error.InvalidInputException;
import java.util.function.Supplier;

/** The command line asks for something that makes no sense. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }

    /** Applies options to one of the library's values. What it refuses is bad usage. */
    static <T> T checking(Supplier<T> options) {
        try {
            return options.get();
        } catch (InvalidInputException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
