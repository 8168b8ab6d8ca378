/** Buckets for tests, on loopback, behind a proxy that counts and breaks requests. Start at {@link TestBucket}. */
@NullMarked
package io.ticklake.testservers;

import org.jspecify.annotations.NullMarked;
