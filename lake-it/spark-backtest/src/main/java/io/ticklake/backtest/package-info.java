/** One backtest, run in a single JVM or spread over a Spark cluster. */
@NullMarked
package io.ticklake.backtest;

import org.jspecify.annotations.NullMarked;
