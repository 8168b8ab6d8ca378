/** What S3 and GCS share: attempts, counting, outcomes and errors. A {@link Bucket} adapts each SDK. */
@NullMarked
package io.ticklake.store.internal.bucket;

import org.jspecify.annotations.NullMarked;
