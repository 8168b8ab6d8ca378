/**
 * Finds what an import's arguments name: files, folders, globs and Delta tables, on a disk or in a bucket, and standard
 * input.
 *
 * <p>Start at {@code Inputs}.
 */
@NullMarked
package io.ticklake.importer.internal.find;

import org.jspecify.annotations.NullMarked;
