/** The synthetic market behind the workloads. */
@NullMarked
package io.ticklake.generator.internal;

import org.jspecify.annotations.NullMarked;
