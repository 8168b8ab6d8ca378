package io.ticklake.importer.internal.convert;

import io.ticklake.internal.batch.BytesVector;
import java.util.Arrays;
import java.util.List;

/** Joins a symbol that a file keeps in several fields, such as a root and a share class. */
final class SymbolParts {
    private SymbolParts() {}

    /** Adds each row's parts with dots between them. Empty ones are left out, and without the first there is no symbol. */
    static void join(List<BytesVector> parts, BytesVector target) {
        byte[] joined = new byte[64];
        for (int row = 0; row < parts.get(0).size(); row++) {
            if (parts.get(0).isNull(row)) {
                target.addNull();
                continue;
            }
            int length = 0;
            for (BytesVector part : parts) {
                int more = part.isNull(row) ? 0 : part.pool().length(part.ids()[row]);
                if (more > 0) {
                    joined = length + more < joined.length ? joined : Arrays.copyOf(joined, 2 * (length + more));
                    if (length > 0) {
                        joined[length++] = '.';
                    }
                    System.arraycopy(part.pool().bytes(), part.pool().start(part.ids()[row]), joined, length, more);
                    length += more;
                }
            }
            target.addId(target.pool().intern(joined, 0, length));
        }
    }
}
