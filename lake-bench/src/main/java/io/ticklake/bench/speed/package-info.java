/** JMH suites that run one job on TickLake and on DuckDB, after checking that their results agree. */
@NullMarked
package io.ticklake.bench.speed;

import org.jspecify.annotations.NullMarked;
