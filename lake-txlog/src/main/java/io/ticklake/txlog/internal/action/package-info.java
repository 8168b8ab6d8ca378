/** The actions of the Delta protocol, as they appear in commits and checkpoints. */
@NullMarked
package io.ticklake.txlog.internal.action;

import org.jspecify.annotations.NullMarked;
