package io.ticklake.importer.internal.text;

import io.ticklake.importer.internal.value.DecimalMark;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a text file. The rest is told from its first lines.
 *
 * @param names lists of column names, of which the one as long as the rows is used; empty to use the header
 * @param namesReplaceHeader whether the names hold even in a file that has a header, as the user's own do
 * @param records the leading fields of the rows to read in a report of mixed records, or null
 */
public record TextOptions(
        Charset encoding,
        @Nullable Character delimiter,
        @Nullable DecimalMark decimalMark,
        int skipLines,
        List<List<String>> names,
        boolean namesReplaceHeader,
        @Nullable String records) {}
