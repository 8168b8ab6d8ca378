package io.ticklake.importer.internal.mapping;

import io.ticklake.Column;
import io.ticklake.internal.expr.Formula;

/** A column of the table that is computed from converted columns, and from those that were computed before it. */
public record Computation(Column target, Formula formula) {}
