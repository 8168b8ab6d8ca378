/** JMH suites that show what a table's settings and history cost in bytes, requests and time. */
@NullMarked
package io.ticklake.bench.storage;

import org.jspecify.annotations.NullMarked;
