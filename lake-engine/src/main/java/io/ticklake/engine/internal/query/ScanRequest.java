package io.ticklake.engine.internal.query;

import io.ticklake.internal.filter.Predicate;

/**
 * What a scan's refinements have said of its rows. They commute, so this is no plan yet.
 *
 * @param origin null if the scan cannot be split
 * @param predicate the part of its filters that prunes
 * @param formulas the rest of them, in the order given
 */
record ScanRequest(
        FileSet files, @Nullable Origin origin, Predicate predicate, List<Formula> formulas, boolean ordered, Consumer<List<String>> missingSymbols) {
    private static final Logger LOG = LoggerFactory.getLogger(Scan.class);

    static ScanRequest of(FileSet files, @Nullable Origin origin) {
        return new ScanRequest(
                files, origin, Predicate.constant(true), List.of(), false,
                missing -> LOG.warn("No tick of {} matched in {}", missing, files.store().locate(files.prefix())));
    }

    ScanRequest where(Filter filter) {
        Condition condition = files.table().bind(filter);
        List<Formula> all = Stream.concat(formulas.stream(), Stream.ofNullable(condition.rest())).toList();
        return new ScanRequest(files, origin == null ? null : origin.where(filter), predicate.and(condition.prunes()), all, ordered, missingSymbols);
    }

    ScanRequest over(FileSet others, @Nullable Origin theirOrigin) {
        return new ScanRequest(others, theirOrigin, predicate, formulas, ordered, missingSymbols);
    }

    ScanRequest inTimeOrder() {
        return new ScanRequest(files, origin, predicate, formulas, true, missingSymbols);
    }

    ScanRequest onMissingSymbols(Consumer<List<String>> listener) {
        return new ScanRequest(files, origin, predicate, formulas, ordered, listener);
    }

    boolean looksBack() {
        return formulas.stream().anyMatch(Formula::looksBack);
    }

    /** Filters that look back come last, so that they see the same rows in whatever order the others were given. */
    Plan toPlan(boolean withDate) {
        Plan plan = TableScan.of(files, predicate, withDate);
        for (Formula formula : formulas.stream().sorted(Comparator.comparing(Formula::looksBack)).toList()) {
            plan = Where.of(plan, new Condition(Predicate.constant(true), formula));
        }
        return new NoteSymbols(plan, new Object(), missingSymbols);
    }
}
