/** From a file's fields to a table's columns: settings, presets, inference and conversion. */
@NullMarked
package io.ticklake.importer.internal.map;

import org.jspecify.annotations.NullMarked;
