/** What can go wrong. Every error is unchecked, and its type says whether to try again. */
@NullMarked
package io.ticklake.error;

import org.jspecify.annotations.NullMarked;
