/**
 * From a file's fields to a table's columns: settings, presets, inference and conversion.
 *
 * <p>{@code Settings} is what the user and the preset say. {@code Reading} settles the rest for one source,
 * {@code Inference} makes a new table's columns from that, and {@code Converter} makes the batches.
 */
@NullMarked
package io.ticklake.importer.internal.map;

import org.jspecify.annotations.NullMarked;
