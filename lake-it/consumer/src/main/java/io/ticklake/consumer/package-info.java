/** A program as an embedder would write it. */
@NullMarked
package io.ticklake.consumer;

import org.jspecify.annotations.NullMarked;
