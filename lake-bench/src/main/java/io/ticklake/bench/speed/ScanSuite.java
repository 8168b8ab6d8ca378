package io.ticklake.bench.speed;

import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** Every row of some columns, to Arrow. */
public class ScanSuite extends ReadSuite {
    public static final String SIX = "ts+symbol+price+size+side+venue";
    public static final String THREE = "ts+price+size";
    public static final String ALL = "all";

    /** Column names, joined by plus signs, or {@code all}. */
    @Param({SIX, THREE})
    public String columns = SIX;

    @Override
    protected String variant() {
        return "-" + columns;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        return data().run(data().scan().select(names()), drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run("SELECT \"" + String.join("\", \"", names()) + "\" FROM " + data().from(peer), drain);
    }

    private List<String> names() {
        return columns.equals(ALL) ? data().scan().schema().names() : List.of(columns.split("\\+", -1));
    }
}
