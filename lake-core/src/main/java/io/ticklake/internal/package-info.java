/** Values that TickLake's modules share. Like every internal package, it is not for users and may change. */
@NullMarked
package io.ticklake.internal;

import org.jspecify.annotations.NullMarked;
