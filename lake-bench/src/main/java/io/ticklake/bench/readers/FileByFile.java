package io.ticklake.bench.readers;

import io.ticklake.engine.LakeOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A reader with no threads of its own, which is given one file for each thread at a time. */
abstract class FileByFile implements PeerReader {
    private final ExecutorService threads =
            Executors.newFixedThreadPool(LakeOptions.defaults().threads());

    final long sum(List<Callable<Long>> files) throws IOException {
        try {
            long sum = 0;
            for (Future<Long> file : threads.invokeAll(files)) {
                sum += file.get();
            }
            return sum;
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(e);
        }
    }

    @Override
    public final void close() {
        threads.shutdown();
    }
}
