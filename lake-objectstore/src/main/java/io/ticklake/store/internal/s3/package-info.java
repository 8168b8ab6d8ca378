/** S3 through the AWS SDK, which is optional: nothing here may be loaded unless an S3 store is opened. */
@NullMarked
package io.ticklake.store.internal.s3;

import org.jspecify.annotations.NullMarked;
