/** JMH suites. Each runs one job on TickLake and on its peers, after checking that their results agree. */
@NullMarked
package io.ticklake.bench;

import org.jspecify.annotations.NullMarked;
