package io.ticklake;

import java.util.List;

/**
 * The outcome of checking a table.
 *
 * @param version the latest version at the time
 * @param files how many data files were checked: those of every version that has not expired
 * @param bytes their size
 * @param problems a sentence for each file that is missing or damaged, which names it
 */
public record Verification(long version, long files, long bytes, List<String> problems) {
    /** Whether nothing is wrong. */
    public boolean isSound() {
        return problems.isEmpty();
    }
}
