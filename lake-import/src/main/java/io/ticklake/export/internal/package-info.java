/** Rows as text for people, spreadsheets and programs, and as Parquet and Arrow files. */
@NullMarked
package io.ticklake.export.internal;

import org.jspecify.annotations.NullMarked;
