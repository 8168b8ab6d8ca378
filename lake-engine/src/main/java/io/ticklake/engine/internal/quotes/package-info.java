/**
 * What a quote's bid and ask mean, and the best of them over several venues.
 */
@NullMarked
package io.ticklake.engine.internal.quotes;

import org.jspecify.annotations.NullMarked;
