package io.ticklake.bench;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Objects;

/** The last release, from the jar that {@code .ci/release.sh} builds, to be timed in the same run as today's code. */
public final class Release {
    private static final String JAR = Objects.toString(System.getenv("TICKLAKE_RELEASE_JAR"), "");

    private Release() {}

    public static boolean atHand() {
        return !JAR.isEmpty();
    }

    /**
     * A class of the benchmarks, linked against the release. It must use only what the release has, and is reached only
     * through an interface of the JDK.
     */
    public static Class<?> linked(Class<?> work) throws MalformedURLException, ClassNotFoundException {
        URL[] path = {
            Path.of(JAR).toUri().toURL(),
            work.getProtectionDomain().getCodeSource().getLocation()
        };
        return new URLClassLoader(path, ClassLoader.getPlatformClassLoader()).loadClass(work.getName());
    }
}
