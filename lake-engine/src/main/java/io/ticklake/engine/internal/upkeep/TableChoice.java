package io.ticklake.engine.internal.upkeep;

import io.ticklake.Lake;
import io.ticklake.error.NotFoundException;
import java.util.List;
import java.util.TreeSet;

/** Chooses among a lake's tables by name. */
public final class TableChoice {
    private TableChoice() {}

    /**
     * The names in {@code only}, or of all tables if it is empty, without those in {@code except}; sorted.
     *
     * @throws NotFoundException if {@code except} names a table that the lake lacks, since a misspelling would expose the
     *     table that was meant
     */
    public static List<String> among(Lake lake, List<String> only, List<String> except) {
        List<String> all = only.isEmpty() || !except.isEmpty() ? lake.tableNames() : only;
        TreeSet<String> chosen = new TreeSet<>(only.isEmpty() ? all : only);
        for (String name : except) {
            if (!all.contains(name)) {
                throw new NotFoundException(
                        "There is no table '" + name + "' to leave out in " + lake + "; its tables are " + all);
            }
            chosen.remove(name);
        }
        return List.copyOf(chosen);
    }
}
