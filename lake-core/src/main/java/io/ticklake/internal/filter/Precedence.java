package io.ticklake.internal.filter;

/** How tightly each kind of expression binds, loosest first, and so where its text needs brackets. */
enum Precedence {
    OR,
    AND,
    TEST,
    BITS,
    SUM,
    PRODUCT,
    MINUS,
    PRIMARY;

    /** That of the right operand of an {@link Infix} of this precedence. */
    Precedence tighter() {
        return this == BITS ? SUM : this == SUM ? PRODUCT : MINUS;
    }

    /** The text of an operand in a place that needs this precedence or a tighter one. */
    String print(Expression operand) {
        return of(operand).compareTo(this) < 0 ? "(" + operand + ")" : operand.toString();
    }

    /** The text of what a comparison, IN, BETWEEN or IS follows. No name can be taken for a keyword there. */
    static String tested(Expression operand) {
        return operand instanceof Expression.Name name ? FilterLexer.quoteName(name.name()) : BITS.print(operand);
    }

    private static Precedence of(Expression expression) {
        if (expression instanceof Expression.Or) {
            return OR;
        } else if (expression instanceof Expression.And) {
            return AND;
        } else if (expression instanceof Expression.Binary binary) {
            return binary.infix().precedence;
        } else if (expression instanceof Expression.Minus) {
            return MINUS;
        }
        boolean test = expression instanceof Expression.Not
                || expression instanceof Expression.Comparison
                || expression instanceof Expression.In
                || expression instanceof Expression.Between
                || expression instanceof Expression.IsNull
                || expression instanceof Expression.Like;
        return test ? TEST : PRIMARY;
    }
}
