package io.ticklake.bench.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the figures were measured on. */
final class Machine {
    private static final Pattern LIBRARY =
            Pattern.compile("(duckdb_jdbc|parquet-hadoop|delta-kernel-api|hardwood-core|questdb)-(\\d[\\w.-]*)\\.jar");

    private Machine() {}

    /** A JDK of 21 or later, if lake-bench/launch.sh has found one. */
    static Optional<Path> newerJdk() {
        return Optional.of(System.getProperty("ticklake.newerJdk", ""))
                .filter(home -> !home.isEmpty())
                .map(Path::of);
    }

    private static String versionOf(Path jdk) throws IOException {
        return valueIn(jdk.resolve("release"), "JAVA_VERSION=").replace("\"", "");
    }

    static String stamp() throws IOException {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        Path cpus = Path.of("/proc/cpuinfo");
        return String.format(
                Locale.ROOT,
                "_%s; %d cores of %s; %d GiB; %s; %s %s._",
                LocalDate.now(ZoneOffset.UTC),
                Runtime.getRuntime().availableProcessors(),
                Files.exists(cpus) ? valueIn(cpus, "model name\t: ") : System.getProperty("os.arch"),
                memory >> 30,
                System.getProperty("os.name"),
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"));
    }

    /** The versions of the peers on the JVM. */
    static String libraries() throws IOException {
        String hardwoods =
                newerJdk().isEmpty() ? "" : " on Java " + versionOf(newerJdk().get());
        return LIBRARY.matcher(System.getProperty("java.class.path"))
                .results()
                .map(jar -> jar.group(1) + " " + jar.group(2) + (jar.group(1).startsWith("hardwood") ? hardwoods : ""))
                .sorted()
                .collect(Collectors.joining(", "));
    }

    private static String valueIn(Path file, String prefix) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .findFirst()
                .orElse("an unknown kind");
    }
}
