package io.ticklake.importer.internal.ledger;

import java.util.Optional;

/** What a table records of a load, as one batch id. Texts are {@link Hashes hashed}. */
sealed interface Receipt permits FileReceipt, ContentReceipt, TableReceipt {
    String PREFIX = "import/";

    /** Empty for an id of any other kind. */
    static Optional<Receipt> parse(String id) {
        return FileReceipt.parse(id).or(() -> ContentReceipt.parse(id)).or(() -> TableReceipt.parse(id));
    }

    String id();

    Selection.Rows rows();
}
