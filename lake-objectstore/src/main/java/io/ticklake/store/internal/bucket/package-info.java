/**
 * What S3 and GCS share: attempts, counting, outcomes and errors. A {@link Bucket} adapts each SDK.
 *
 * <p>Start at {@code BucketStore}. {@code Attempts} repeats its requests, and {@code ConditionalPuts} is what a commit
 * rests on.
 */
@NullMarked
package io.ticklake.store.internal.bucket;

import org.jspecify.annotations.NullMarked;
