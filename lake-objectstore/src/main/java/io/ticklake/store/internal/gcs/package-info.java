/** GCS through Google's client, which is optional: nothing here may be loaded unless a GCS store is opened. */
@NullMarked
package io.ticklake.store.internal.gcs;

import org.jspecify.annotations.NullMarked;
