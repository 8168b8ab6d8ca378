/** Other people's readers, behind methods that take and return only types of the JDK. */
@NullMarked
package io.ticklake.peers;

import org.jspecify.annotations.NullMarked;
