package io.ticklake.importer.internal.dbn;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The types of record that hold market data, with their fields as {@link Layout#parse} reads them. */
final class Layouts {
    static final int LATEST_VERSION = 3;

    /** The first byte is the record's length, in units of four bytes. */
    static final String HEADER = "_:u1 rtype:u1 publisher_id:u2 instrument_id:u4 ts_event:u8 ";

    private static final String ORDER = """
            order_id:u8 price:i8 size:u4 flags:u1 channel_id:u1 action:s1 side:s1 ts_recv:u8 ts_in_delta:i4 sequence:u4
            """;
    private static final String TRADE = """
            price:i8 size:u4 action:s1 side:s1 flags:u1 depth:u1 ts_recv:u8 ts_in_delta:i4 sequence:u4
            """;
    private static final String SAMPLE = "price:i8 size:u4 _:u1 side:s1 flags:u1 _:u1 ts_recv:u8 _:u4 ";
    private static final String LEVEL = "bid_px_#:i8 ask_px_#:i8 bid_sz_#:u4 ask_sz_#:u4 bid_ct_#:u4 ask_ct_#:u4 ";
    private static final String CONSOLIDATED_LEVEL = """
            bid_px_00:i8 ask_px_00:i8 bid_sz_00:u4 ask_sz_00:u4 bid_pb_00:u2 _:u2 ask_pb_00:u2 _:u2
            """;
    private static final String CONSOLIDATED = """
            price:i8 size:u4 action:s1 side:s1 flags:u1 _:u1 ts_recv:u8 ts_in_delta:i4 _:u4
            """ + CONSOLIDATED_LEVEL;
    private static final String BAR = "open:i8 high:i8 low:i8 close:i8 volume:u8";
    private static final String STATUS = """
            ts_recv:u8 action:u2 reason:u2 trading_event:u2 is_trading:s1 is_quoting:s1 is_short_sell_restricted:s1 _:s7
            """;
    private static final String IMBALANCE = """
            ts_recv:u8 ref_price:i8 auction_time:u8 cont_book_clr_price:i8 auct_interest_clr_price:i8
            ssr_filling_price:i8 ind_match_price:i8 upper_collar:i8 lower_collar:i8 paired_qty:u4 total_imbalance_qty:u4
            market_imbalance_qty:u4 unpaired_qty:u4 auction_type:s1 side:s1 auction_status:u1 freeze_status:u1
            num_extensions:u1 unpaired_side:s1 significant_imbalance:s1 _:u1
            """;
    private static final String STATISTIC_3 = """
            ts_recv:u8 ts_ref:u8 price:i8 quantity:i8 sequence:u4 ts_in_delta:i4 stat_type:u2 channel_id:u2
            update_action:u1 stat_flags:u1 _:s18
            """;
    private static final String STATISTIC_1 = """
            ts_recv:u8 ts_ref:u8 price:i8 quantity:i4 sequence:u4 ts_in_delta:i4 stat_type:u2 channel_id:u2
            update_action:u1 stat_flags:u1 _:s6
            """;

    private static final String DEFINITION_START = """
            ts_recv:u8 min_price_increment:i8 display_factor:i8 expiration:u8 activation:u8 high_limit_price:i8
            low_limit_price:i8 max_price_variation:i8
            """;
    private static final String DEFINITION_1 = """
            trading_reference_price:i8 unit_of_measure_qty:i8 min_price_increment_amount:i8 price_ratio:i8
            inst_attrib_value:i4 underlying_id:u4 raw_instrument_id:u4 market_depth_implied:i4 market_depth:i4
            market_segment_id:u4 max_trade_vol:u4 min_lot_size:i4 min_lot_size_block:i4 min_lot_size_round_lot:i4
            min_trade_vol:u4 _:u4 contract_multiplier:i4 decay_quantity:i4 original_contract_size:i4 _:u4
            trading_reference_date:u2 appl_id:i2 maturity_year:u2 decay_start_date:u2 channel_id:u2 currency:s4
            settl_currency:s4 secsubtype:s6 raw_symbol:s22 group:s21 exchange:s5 asset:s7 cfi:s7 security_type:s7
            unit_of_measure:s31 underlying:s21 strike_price_currency:s4 instrument_class:s1 _:u2 strike_price:i8 _:s6
            match_algorithm:s1 md_security_trading_status:u1 main_fraction:u1 price_display_format:u1 settl_price_type:u1
            sub_fraction:u1 underlying_product:u1 security_update_action:s1 maturity_month:u1 maturity_day:u1
            maturity_week:u1 user_defined_instrument:s1 contract_multiplier_unit:i1 flow_schedule_type:i1 tick_rule:u1 _:s3
            """;
    private static final String DEFINITION_2 = """
            trading_reference_price:i8 unit_of_measure_qty:i8 min_price_increment_amount:i8 price_ratio:i8 strike_price:i8
            inst_attrib_value:i4 underlying_id:u4 raw_instrument_id:u4 market_depth_implied:i4 market_depth:i4
            market_segment_id:u4 max_trade_vol:u4 min_lot_size:i4 min_lot_size_block:i4 min_lot_size_round_lot:i4
            min_trade_vol:u4 contract_multiplier:i4 decay_quantity:i4 original_contract_size:i4
            trading_reference_date:u2 appl_id:i2 maturity_year:u2 decay_start_date:u2 channel_id:u2 currency:s4
            settl_currency:s4 secsubtype:s6 raw_symbol:s71 group:s21 exchange:s5 asset:s7 cfi:s7 security_type:s7
            unit_of_measure:s31 underlying:s21 strike_price_currency:s4 instrument_class:s1
            match_algorithm:s1 md_security_trading_status:u1 main_fraction:u1 price_display_format:u1 settl_price_type:u1
            sub_fraction:u1 underlying_product:u1 security_update_action:s1 maturity_month:u1 maturity_day:u1
            maturity_week:u1 user_defined_instrument:s1 contract_multiplier_unit:i1 flow_schedule_type:i1 tick_rule:u1 _:s10
            """;
    private static final String DEFINITION_3 = """
            unit_of_measure_qty:i8 min_price_increment_amount:i8 price_ratio:i8 strike_price:i8 raw_instrument_id:u8
            leg_price:i8 leg_delta:i8 inst_attrib_value:i4 underlying_id:u4 market_depth_implied:i4 market_depth:i4
            market_segment_id:u4 max_trade_vol:u4 min_lot_size:i4 min_lot_size_block:i4 min_lot_size_round_lot:i4
            min_trade_vol:u4 contract_multiplier:i4 decay_quantity:i4 original_contract_size:i4 leg_instrument_id:u4
            leg_ratio_price_numerator:i4 leg_ratio_price_denominator:i4 leg_ratio_qty_numerator:i4
            leg_ratio_qty_denominator:i4 leg_underlying_id:u4 appl_id:i2 maturity_year:u2 decay_start_date:u2 channel_id:u2
            leg_count:u2 leg_index:u2 currency:s4 settl_currency:s4 secsubtype:s6 raw_symbol:s71 group:s21 exchange:s5
            asset:s11 cfi:s7 security_type:s7 unit_of_measure:s31 underlying:s21 strike_price_currency:s4
            leg_raw_symbol:s71 instrument_class:s1 match_algorithm:s1 main_fraction:u1 price_display_format:u1
            sub_fraction:u1 underlying_product:u1 security_update_action:s1 maturity_month:u1 maturity_day:u1
            maturity_week:u1 user_defined_instrument:s1 contract_multiplier_unit:i1 flow_schedule_type:i1 tick_rule:u1
            leg_instrument_class:s1 leg_side:s1 _:s17
            """;

    private static final List<RecordType> TYPES = List.of(
            ticks(0xA0, "mbo", "action side price size channel_id", ORDER),
            ticks(0x00, "trades", "action side depth", TRADE),
            ticks(0x01, "mbp-1 tbbo", "action side depth", TRADE + levels(1)),
            ticks(0x0A, "mbp-10", "action side depth", TRADE + levels(10)),
            ticks(0xC3, "bbo-1s", "side", SAMPLE + "sequence:u4 " + levels(1)),
            ticks(0xC4, "bbo-1m", "side", SAMPLE + "sequence:u4 " + levels(1)),
            ticks(0xB1, "cmbp-1", "action side", CONSOLIDATED),
            ticks(0xC2, "tcbbo", "action side", CONSOLIDATED),
            ticks(0xC0, "cbbo-1s", "side", SAMPLE + "_:u4 " + CONSOLIDATED_LEVEL),
            ticks(0xC1, "cbbo-1m", "side", SAMPLE + "_:u4 " + CONSOLIDATED_LEVEL),
            ticks(0x12, "status", "", STATUS),
            ticks(0x14, "imbalance", "", IMBALANCE),
            bars(0x20, "ohlcv-1s", "1s"),
            bars(0x21, "ohlcv-1m", "1m"),
            bars(0x22, "ohlcv-1h", "1h"),
            bars(0x23, "ohlcv-1d", "1d"),
            bars(0x24, "ohlcv-eod", "1d"),
            // Early files have one type for bars of all lengths.
            ticks(0x11, "ohlcv", "", BAR),
            versioned(0x18, "statistics", "", version -> version < 3 ? STATISTIC_1 : STATISTIC_3),
            versioned(
                    0x13,
                    "definition",
                    "raw_symbol security_update_action instrument_class",
                    version -> DEFINITION_START
                            + List.of(DEFINITION_1, DEFINITION_2, DEFINITION_3).get(version - 1)));

    /**
     * One type of record.
     *
     * @param schemas the names of the schemas that consist of it
     * @param leading the fields that follow the header in Databento's CSV, wherever they lie in the record
     * @param fields those after the header, in each version
     */
    record RecordType(
            int code,
            List<String> schemas,
            List<String> leading,
            IntFunction<String> fields,
            Optional<String> barLength) {
        /** With {@code tsOut}, each record ends with the time at which a live gateway sent it. */
        Layout layout(int version, boolean tsOut) {
            return Layout.parse(HEADER + fields.apply(version) + (tsOut ? " ts_out:u8" : ""));
        }

        @Override
        public String toString() {
            return schemas.get(0);
        }
    }

    private Layouts() {}

    static List<RecordType> all() {
        return TYPES;
    }

    private static RecordType ticks(int code, String schemas, String leading, String fields) {
        return versioned(code, schemas, leading, version -> fields);
    }

    private static RecordType versioned(int code, String schemas, String leading, IntFunction<String> fields) {
        return new RecordType(code, words(schemas), words(leading), fields, Optional.empty());
    }

    private static RecordType bars(int code, String schema, String length) {
        return new RecordType(code, List.of(schema), List.of(), version -> BAR, Optional.of(length));
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    private static String levels(int count) {
        return IntStream.range(0, count)
                .mapToObj(level -> LEVEL.replace("#", "0" + level))
                .collect(Collectors.joining());
    }
}
