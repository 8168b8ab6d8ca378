/** Small backtests. Each main takes a lake and the name of a table of trades in it, such as {@code ticklake generate} makes. */
@NullMarked
package io.ticklake.examples;

import org.jspecify.annotations.NullMarked;
