/** The {@code ticklake} command: options in, one call of the library, text out. */
@NullMarked
package io.ticklake.cli;

import org.jspecify.annotations.NullMarked;
