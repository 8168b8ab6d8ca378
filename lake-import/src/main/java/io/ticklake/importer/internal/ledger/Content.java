package io.ticklake.importer.internal.ledger;

/** What tells some bytes from others: their number and their {@link Checksums checksum}. */
record Content(long bytes, String checksum) {
    static Content parse(String bytes, String checksum) {
        return new Content(Long.parseLong(bytes), checksum);
    }

    @Override
    public String toString() {
        return bytes + "/" + checksum;
    }
}
