import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/**
 * Runs the statements on its input, one a line, on Spark's class path, and answers each with "done" or the error. The result of
 * a SELECT on line N goes to the folder N. FORGET makes Spark read every log anew.
 */
public class SparkSql {
    private static final String TIMESTAMPS = "spark.sql.parquet.outputTimestampType";

    public static void main(String[] args) throws Exception {

        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", 1)
                // Both only save time on such small tables.
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.adaptive.enabled", false)
                .config("spark.databricks.delta.snapshotPartitions", 1)
                .getOrCreate();
        spark.sparkContext().setLogLevel("ERROR");
        try {
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            int line = 0;
            for (String statement = input.readLine(); statement != null; statement = input.readLine()) {
                try {
                    run(spark, statement, Path.of("" + ++line).toAbsolutePath());
                    System.out.println("done");
                } catch (Exception e) {
                    System.out.println(e.toString().replaceAll("\\R", " "));
                }
            }
        } finally {
            spark.stop();
        }
    }

    private static void run(SparkSession spark, String statement, Path result) {
        if (statement.equals("FORGET")) {
            DeltaLog.clearCache();
        } else if (statement.startsWith("SELECT")) {
            spark.conf().set(TIMESTAMPS, "TIMESTAMP_MICROS");
            spark.sql(statement).write().parquet(result.toString());
            spark.conf().unset(TIMESTAMPS);
        } else {
            spark.sql(statement).collect();
        }
    }
}
