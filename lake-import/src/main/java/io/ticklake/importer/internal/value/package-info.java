/** Numbers and times as files spell them, read from characters without an object per value. */
@NullMarked
package io.ticklake.importer.internal.value;

import org.jspecify.annotations.NullMarked;
