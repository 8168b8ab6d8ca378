/** Where a lake's bytes are kept. A store knows keys and bytes, and nothing of tables. */
@NullMarked
package io.ticklake.store;

import org.jspecify.annotations.NullMarked;
