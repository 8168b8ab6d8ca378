/** What every file format gives the importer: named fields, and rows in pieces. */
@NullMarked
package io.ticklake.importer.internal.source;

import org.jspecify.annotations.NullMarked;
