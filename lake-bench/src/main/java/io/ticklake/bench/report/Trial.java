package io.ticklake.bench.report;

import io.ticklake.bench.Suite;
import java.util.Map;
import java.util.TreeMap;

/** One benchmark method of a suite, with one value for each parameter that has several. An immutable value. */
record Trial(Class<? extends Suite> suite, String method, Map<String, String> params) {
    static Trial of(Class<? extends Suite> suite) {
        return new Trial(suite, "time", Map.of());
    }

    Trial method(String name) {
        return new Trial(suite, name, params);
    }

    Trial with(String param, Object value) {
        Map<String, String> more = new TreeMap<>(params);
        more.put(param, value instanceof Enum<?> constant ? constant.name() : value.toString());
        return new Trial(suite, method, more);
    }

    @Override
    public String toString() {
        return suite.getSimpleName() + "." + method + " " + params;
    }
}
