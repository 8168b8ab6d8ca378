package io.ticklake.it;

import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Calls into lake-it-peers, in one class loader that shares only the JDK with TickLake. */
public final class Peers {
    private static final ClassLoader LOADER = new URLClassLoader(
            Project.classPathOf("peers").stream().map(Peers::urlOf).toArray(URL[]::new),
            ClassLoader.getPlatformClassLoader());
    private static final Map<String, Object> READERS = new HashMap<>();

    private Peers() {}

    /** Calls a method, by name, of the one instance of a class in {@code io.ticklake.peers}. */
    @SuppressWarnings("unchecked")
    public static synchronized <T> T call(String reader, String name, Object... arguments) {
        ClassLoader ours = Thread.currentThread().getContextClassLoader();
        // Hadoop looks its file systems and codecs up there.
        Thread.currentThread().setContextClassLoader(LOADER);
        try {
            Class<?> type = LOADER.loadClass("io.ticklake.peers." + reader);
            if (!READERS.containsKey(reader)) {
                READERS.put(reader, type.getConstructor().newInstance());
            }
            Method method = Stream.of(type.getMethods())
                    .filter(each -> each.getName().equals(name))
                    .findFirst()
                    .orElseThrow();
            return (T) method.invoke(READERS.get(reader), arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(reader + " failed: " + e.getCause(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        } finally {
            Thread.currentThread().setContextClassLoader(ours);
        }
    }

    private static URL urlOf(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
