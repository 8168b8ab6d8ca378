/** What the steps of this module share. */
@NullMarked
package io.ticklake.market.internal;

import org.jspecify.annotations.NullMarked;
