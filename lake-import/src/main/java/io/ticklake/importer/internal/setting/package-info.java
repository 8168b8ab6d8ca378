/**
 * What users, presets and a table's remembered mapping say about files.
 *
 * <p>{@code Setting} defines each setting, once. {@code Settings} holds the values that apply to one file.
 */
@NullMarked
package io.ticklake.importer.internal.setting;

import org.jspecify.annotations.NullMarked;
