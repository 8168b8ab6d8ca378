/** Looking back: each symbol's last tick, and the quote in force at each trade. */
@NullMarked
package io.ticklake.engine.internal.asof;

import org.jspecify.annotations.NullMarked;
