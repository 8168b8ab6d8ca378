import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Runs the statements in a file, one a line, on Spark's class path. The result of a SELECT on line N goes to N/ beside it. */
public class SparkSql {
    private static final String TIMESTAMPS = "spark.sql.parquet.outputTimestampType";

    public static void main(String[] args) throws Exception {
        Path script = Path.of(args[0]);
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.databricks.delta.snapshotPartitions", 1)
                .getOrCreate();
        spark.sparkContext().setLogLevel("ERROR");
        try {
            List<String> statements = Files.readAllLines(script);
            for (int line = 0; line < statements.size(); line++) {
                if (statements.get(line).startsWith("SELECT")) {
                    spark.conf().set(TIMESTAMPS, "TIMESTAMP_MICROS");
                    spark.sql(statements.get(line)).write().parquet(script.resolveSibling("" + line).toString());
                    spark.conf().unset(TIMESTAMPS);
                } else {
                    spark.sql(statements.get(line)).collect();
                }
            }
        } finally {
            spark.stop();
        }
    }
}
