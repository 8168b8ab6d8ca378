package io.ticklake.internal.filter;

/** The signs that stand between two numbers. Those of one precedence apply from left to right. */
public enum Infix {
    BIT_AND("&", Precedence.BITS),
    BIT_OR("|", Precedence.BITS),
    SHIFT_LEFT("<<", Precedence.BITS),
    SHIFT_RIGHT(">>", Precedence.BITS),
    ADD("+", Precedence.SUM),
    SUBTRACT("-", Precedence.SUM),
    MULTIPLY("*", Precedence.PRODUCT),
    DIVIDE("/", Precedence.PRODUCT),
    QUOTIENT("//", Precedence.PRODUCT),
    REMAINDER("%", Precedence.PRODUCT);

    private final String sign;
    final Precedence precedence;

    Infix(String sign, Precedence precedence) {
        this.sign = sign;
        this.precedence = precedence;
    }

    @Override
    public String toString() {
        return sign;
    }
}
