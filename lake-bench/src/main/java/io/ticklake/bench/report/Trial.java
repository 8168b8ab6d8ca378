package io.ticklake.bench.report;

import io.ticklake.bench.Suite;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One benchmark method of a suite, with one value for each parameter that has several. An immutable value. */
record Trial(Class<? extends Suite> suite, String method, Map<String, String> params) {
    private static final String PACKAGE = Suite.class.getPackageName() + ".";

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

    /** Reads what {@link #toString} gives. */
    static Trial parse(String text) throws ClassNotFoundException {
        List<String> words = List.of(text.split("[ =]", -1));
        Trial trial = of(Class.forName(PACKAGE + words.get(0)).asSubclass(Suite.class))
                .method(words.get(1));
        for (int i = 2; i < words.size(); i += 2) {
            trial = trial.with(words.get(i), words.get(i + 1));
        }
        return trial;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(suite.getName().substring(PACKAGE.length()) + " " + method);
        params.forEach(
                (name, value) -> text.append(' ').append(name).append('=').append(value));
        return text.toString();
    }
}
