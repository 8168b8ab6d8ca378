package io.ticklake.importer.internal.source;

import io.ticklake.error.CancelledException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import java.nio.file.FileSystemException;
import java.util.Objects;

/** Gives the failures of all the libraries that read files one form. */
public final class FileErrors {
    private FileErrors() {}

    /** A failure while reading, as a typed error that starts with the file's name. */
    public static TickLakeException named(String label, Exception failure) {
        if (failure instanceof CancelledException || Thread.currentThread().isInterrupted()) {
            // An interrupt closes a file's channel, which is no fault of the file.
            return new CancelledException("Reading " + label + " was interrupted");
        } else if (failure instanceof TickLakeException typed
                && String.valueOf(typed.getMessage()).startsWith(label)) {
            return typed;
        }
        String message = label + ": " + failure.getMessage();
        if (failure instanceof InvalidInputException) {
            return new InvalidInputException(message, failure);
        } else if (failure instanceof UnsupportedFeatureException) {
            return new UnsupportedFeatureException(message, failure);
        } else if (failure instanceof NotFoundException) {
            return new NotFoundException(message);
        } else if (failure instanceof MemoryBudgetException) {
            return new MemoryBudgetException(message, failure);
        } else if (failure instanceof StorageException storage) {
            return new StorageException(message, storage.isRetryable(), failure);
        } else if (failure instanceof FileSystemException) {
            return new StorageException(label + " cannot be opened: " + failure.getMessage(), false, failure);
        }
        return new CorruptDataException(
                failure instanceof TickLakeException
                        ? message
                        : label + ": it is damaged or cut short ("
                                + Objects.requireNonNullElse(
                                        failure.getMessage(), failure.getClass().getSimpleName()) + ")",
                failure);
    }
}
