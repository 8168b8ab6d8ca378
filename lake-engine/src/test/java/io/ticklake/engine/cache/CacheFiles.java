package io.ticklake.engine.cache;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A replay cache's folder, as a user or a bad disk sees it. */
record CacheFiles(Path folder) {
    Path root() {
        return folder.resolve("ticklake-replays-v1");
    }

    /** In order of their first times, if those are after 1970. */
    List<Path> entries() {
        return files().filter(file -> file.getName().matches("\\p{XDigit}+_\\p{XDigit}+"))
                .sorted(Comparator.comparing(File::getName).thenComparing(File::length))
                .map(File::toPath)
                .toList();
    }

    List<Path> drafts() {
        return below(root().resolve("drafts").toFile())
                .filter(File::isFile)
                .map(File::toPath)
                .toList();
    }

    long bytes() {
        return files().mapToLong(File::length).sum();
    }

    void delete() {
        deleteAll(folder);
    }

    /** Flips a bit of an entry or of the ledger, cuts one short, zeroes a page of one, or puts another in its place. */
    void damageAny(Random random) throws IOException {
        List<Path> entries = entries();
        if (entries.isEmpty()) {
            return;
        }
        Path ledger = root().resolve("ledger");
        Path victim = random.nextInt(20) == 0 ? ledger : entries.get(random.nextInt(entries.size()));
        long length = Files.size(victim);
        if (length == 0) {
            return;
        }
        switch (random.nextInt(8)) {
            case 0 -> cut(victim, random.nextLong(length));
            case 1 -> zero(victim, random.nextLong(length));
            case 2 -> {
                // A larger one would take room that no ledger knows of.
                Path other = entries.get(random.nextInt(entries.size()));
                Files.copy(Files.size(other) <= length ? other : victim, victim, StandardCopyOption.REPLACE_EXISTING);
            }
            case 3 -> flip(victim, Math.max(0, length - 1 - random.nextInt(40)));
            default -> flip(victim, random.nextLong(length));
        }
    }

    static void flip(Path path, long offset) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(offset);
            int old = file.read();
            file.seek(offset);
            file.write(old ^ (1 << (int) (offset % Byte.SIZE)));
        }
    }

    static void cut(Path path, long length) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(length);
        }
    }

    static void deleteAll(Path path) {
        below(path.toFile()).toList().forEach(File::delete);
    }

    private static void zero(Path path, long offset) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(offset);
            file.write(new byte[(int) Math.min(4096, file.length() - offset)]);
        }
    }

    private Stream<File> files() {
        return below(folder.toFile()).filter(File::isFile);
    }

    /** Children first. Unlike {@link Files#walk}, it does not mind files that go meanwhile. */
    private static Stream<File> below(File file) {
        return Stream.concat(
                Stream.ofNullable(file.listFiles()).flatMap(Stream::of).flatMap(CacheFiles::below), Stream.of(file));
    }
}
