package io.ticklake.bench.report;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.speed.WritingSuite;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Makes the large data, which the sections would otherwise make when they first need it. */
public final class Tables {
    private Tables() {}

    /** Has this JVM's version write each workload and number of sessions that is given, and prints the lakes' folders. */
    public static void main(String[] args) throws SQLException, IOException {
        Properties folders = new Properties();
        for (int i = 0; i < args.length; i += 2) {
            int sessions = Integer.parseInt(args[i + 1]);
            try (Dataset data =
                    args[i].equals("quotes") ? Dataset.quotesOf("quarter", sessions) : Dataset.of(args[i], sessions)) {
                folders.setProperty(String.valueOf(i / 2), data.folder().toString());
            }
        }
        folders.store(System.out, null);
    }

    static void makeAll() throws SQLException, IOException, InterruptedException {
        List<Works.OtherData> replayed = new ArrayList<>(Works.otherData());
        replayed.add(new Works.OtherData("Quarter", "quarter", 0, Pace.WARM));
        String few = String.valueOf(Works.FEW_SESSIONS);
        List<String> tables = new ArrayList<>(
                List.of("quarter", few, "quotes", few, "quarter", String.valueOf(Works.WRITTEN_SESSIONS)));
        replayed.forEach(data -> tables.addAll(List.of(data.workload(), String.valueOf(data.sessions()))));
        for (Jvm jvm : List.of(Jvm.TODAY, Jvm.RELEASE)) {
            if (jvm.atHand()) {
                System.out.println("Made "
                        + Bench.program(jvm.command(List.of("-Xmx2g"), Tables.class, tables))
                                .values());
            }
        }
        Dataset.of("tenfold", 0).close();
        Dataset.orders(0).close();
        for (Works.OtherData other : replayed) {
            try (Dataset data = Dataset.of(other.workload(), other.sessions())) {
                data.files(/* ours= */ false);
                data.questDb();
            }
        }
        WritingSuite.inputFile(Works.WRITTEN_SESSIONS, "csv");
        WritingSuite.inputFile(Works.WRITTEN_SESSIONS, "parquet");
    }
}
