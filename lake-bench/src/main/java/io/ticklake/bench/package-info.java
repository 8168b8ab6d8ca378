/** What the suites share: their data, the peer that they are compared with, and the checksums by which results must agree. */
@NullMarked
package io.ticklake.bench;

import org.jspecify.annotations.NullMarked;
