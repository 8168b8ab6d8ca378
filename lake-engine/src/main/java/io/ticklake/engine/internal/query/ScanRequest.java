package io.ticklake.engine.internal.query;

import io.ticklake.Filter;
import io.ticklake.Scan;
import io.ticklake.engine.internal.operator.NoteSymbols;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.filter.Predicate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a scan's refinements have said of its rows. They commute, so this is no plan yet.
 *
 * @param origin null if the scan cannot be split
 * @param predicate the part of its filters that prunes
 * @param formulas the rest of them, in the order given
 */
record ScanRequest(
        FileSet files,
        @Nullable Origin origin,
        Predicate predicate,
        List<Formula> formulas,
        boolean ordered,
        Consumer<List<String>> missingSymbols) {
    private static final Logger LOG = LoggerFactory.getLogger(Scan.class);

    static ScanRequest of(FileSet files, @Nullable Origin origin) {
        return new ScanRequest(
                files,
                origin,
                Predicate.constant(true),
                List.of(),
                false,
                missing -> LOG.warn(
                        "No tick of {} matched in {}", missing, files.folder().location()));
    }

    ScanRequest where(Filter filter) {
        return where(filter, files.table().bind(filter));
    }

    ScanRequest where(Filter filter, Condition condition) {
        List<Formula> all = Stream.concat(formulas.stream(), Stream.ofNullable(condition.rest()))
                .toList();
        return new ScanRequest(
                files,
                origin == null ? null : origin.where(filter),
                predicate.and(condition.prunes()),
                all,
                ordered,
                missingSymbols);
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

    private String name() {
        if (origin == null) {
            return files.folder().location();
        }
        Long version = origin.options().version();
        return files.folder().store().locate(origin.name()) + (version == null ? "" : "@" + version);
    }

    boolean looksBack() {
        return formulas.stream().anyMatch(Formula::looksBack);
    }

    /** Filters that look back come last, so that they see the same rows in whatever order the others were given. */
    Plan toPlan(boolean withDate) {
        Plan plan = TableScan.of(name(), files, predicate, withDate);
        for (Formula formula : formulas.stream()
                .sorted(Comparator.comparing(Formula::looksBack))
                .toList()) {
            plan = Where.of(plan, new Condition(Predicate.constant(true), formula));
        }
        return new NoteSymbols(plan, new Object(), missingSymbols);
    }
}
