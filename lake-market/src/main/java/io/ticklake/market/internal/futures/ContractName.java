package io.ticklake.market.internal.futures;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a contract's symbol says: its product, and its month of delivery. */
record ContractName(String root, YearMonth delivery) {
    private static final String MONTH_CODES = "FGHJKMNQUVXZ";

    /** As in {@code ESH5}, {@code ESH25}, {@code ESH2025}, {@code ESH25.CME} and {@code ESH5 Index}. */
    private static final Pattern CODED =
            Pattern.compile("(.*)([" + MONTH_CODES + "])(\\d{1,2}|\\d{4})(?:[. ][A-Za-z]+)?");

    /** As in {@code GC.201312} and {@code 20131200}. */
    private static final Pattern DATED = Pattern.compile("(|.*\\D)((?:19|20)\\d\\d)(0[1-9]|1[0-2])(?:\\d\\d)?");

    /** Null unless the symbol has a usual form. A short year is the first that fits, from the year before the trade on. */
    static @Nullable ContractName parse(String symbol, LocalDate traded) {
        Matcher dated = DATED.matcher(symbol);
        Matcher coded = CODED.matcher(symbol);
        if (dated.matches()) {
            return new ContractName(
                    dated.group(1), YearMonth.of(Integer.parseInt(dated.group(2)), Integer.parseInt(dated.group(3))));
        } else if (!coded.matches()) {
            return null;
        }
        int earliest = traded.getYear() - 1;
        int cycle = (int) Math.pow(10, coded.group(3).length());
        int year = earliest + Math.floorMod(Integer.parseInt(coded.group(3)) - earliest, cycle);
        return new ContractName(coded.group(1), YearMonth.of(year, 1 + MONTH_CODES.indexOf(coded.group(2))));
    }
}
