package io.ticklake.market;

import io.ticklake.LiveCursor;

/** A replay of book events that goes on as the table grows. A resumed one rebuilds each book from its last clear or snapshot. */
public interface LiveBookCursor extends BookCursor, LiveCursor {}
