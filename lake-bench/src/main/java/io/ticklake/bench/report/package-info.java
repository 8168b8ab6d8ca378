/** Runs the suites and writes the tables and charts of docs/benchmarks.md. */
@NullMarked
package io.ticklake.bench.report;

import org.jspecify.annotations.NullMarked;
