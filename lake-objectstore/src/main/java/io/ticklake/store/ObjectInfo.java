package io.ticklake.store;

import java.time.Instant;

/** An entry of a listing. */
public record ObjectInfo(String key, long bytes, Instant modified) {}
