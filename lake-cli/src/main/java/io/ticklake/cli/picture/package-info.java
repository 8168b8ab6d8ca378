/** The pictures that {@code --out x.png} draws. Only this package uses JFreeChart, so no other output loads it. */
@NullMarked
package io.ticklake.cli.picture;

import org.jspecify.annotations.NullMarked;
