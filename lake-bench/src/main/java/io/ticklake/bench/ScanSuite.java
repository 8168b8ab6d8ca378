package io.ticklake.bench;

import java.io.IOException;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Param;

/** Every row of some columns, to Arrow. */
public class ScanSuite extends ReadSuite {
    /** Column names, joined by plus signs. */
    @Param({"ts+symbol+price+size+side+venue", "ts+price+size"})
    public String columns = "ts+symbol+price+size+side+venue";

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        return data().run(data().scan().select(columns.split("\\+", -1)), drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run("SELECT " + columns.replace('+', ',') + " FROM " + data().from(peer), drain);
    }
}
