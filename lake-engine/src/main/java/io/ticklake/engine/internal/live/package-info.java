/**
 * Recording a live feed. {@code JournalingWriter} appends each write to its {@code Journal}, a queue of {@code
 * JournalFile}s, and {@code JournalCommitter} commits them from there. So the everyday path and the recovery after a kill
 * are the same code. Each commit records in the log how far into the journal it reaches, which makes it land once.
 */
@NullMarked
package io.ticklake.engine.internal.live;

import org.jspecify.annotations.NullMarked;
