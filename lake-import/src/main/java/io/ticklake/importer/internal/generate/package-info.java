/** The synthetic market behind the workloads. */
@NullMarked
package io.ticklake.importer.internal.generate;

import org.jspecify.annotations.NullMarked;
