/** Rows as text for people, spreadsheets and programs, and as Parquet and Arrow files. */
@NullMarked
package io.ticklake.importer.internal.export;

import org.jspecify.annotations.NullMarked;
