package io.ticklake;

/**
 * What a scan would read, and what pruning spares it.
 *
 * @param files what the log's statistics keep of the version's files
 * @param rowGroups what footers and page indexes keep of those files' row groups
 * @param pages what is kept of those row groups' pages, in the columns that are read
 * @param candidateRows the rows in the kept pages, which the filter may still thin out
 * @param usage the requests and bytes of running the scan next, to its end. With a replay cache it has the hits and
 *     misses to expect, and the requests that it would take if all were misses.
 * @param exact false if {@code usage} is an estimate: a limit or a cache may make it less, and a replay that needs
 *     several passes over a row group, or a scan that pushes its own footers out of their cache, may make it more
 */
public record Explanation(Stage files, Stage rowGroups, Stage pages, long candidateRows, Usage usage, boolean exact) {
    /** How much one stage of pruning keeps. */
    public record Stage(long kept, long total) {
        /** What this stage spares the scan. */
        public long skipped() {
            return total - kept;
        }
    }
}
