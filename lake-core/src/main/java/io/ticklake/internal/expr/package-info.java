/**
 * Computes expressions on batches.
 *
 * <p>A {@code Formula} is an expression that is bound to a {@code Scope}, and a {@code Condition} is a filter that is
 * split into a part that prunes and a formula for the rest. {@code ProgramBuilder} turns an expression into a {@code Program}:
 * a list of loops, each of which fills one {@code Register} from earlier ones. An {@code Evaluator} runs the program on
 * one chunk of rows after another. The other classes each define the types and loops of one family of operations.
 */
@NullMarked
package io.ticklake.internal.expr;

import org.jspecify.annotations.NullMarked;
