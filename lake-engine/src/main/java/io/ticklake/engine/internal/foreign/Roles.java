package io.ticklake.engine.internal.foreign;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.SourceOptions;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.TableFacts;
import io.ticklake.parquet.internal.read.WallClock;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the time and symbol columns, the session and the zone of another writer's data. */
final class Roles {
    static final String DEFAULT_SYMBOL = "symbol";
    private static final String DEFAULT_TIME = "ts";

    private Roles() {}

    static SourceSpec assign(ForeignColumns columns, SourceOptions options, String location) {
        Schema schema = columns.schema();
        if (schema.size() == 0) {
            throw new UnsupportedFeatureException(location + " has no flat column, and TickLake reads no others");
        }
        Optional<TableFacts> facts = Optional.ofNullable(columns.facts());
        Column time = choose(
                schema,
                options.timeColumn(),
                facts.map(TableFacts::timeColumn).orElse(DEFAULT_TIME),
                ColumnType::isTimestamp,
                "time column must be a timestamp");
        Column symbol = choose(
                schema,
                options.symbolColumn(),
                facts.map(TableFacts::symbolColumn).orElse(DEFAULT_SYMBOL),
                ColumnType.STRING::equals,
                "symbol column must be a string");
        Session session = Optional.ofNullable(options.session())
                .or(() -> facts.map(TableFacts::session))
                .or(() -> Optional.ofNullable(options.zone()).map(zone -> new Session(zone, LocalTime.MIDNIGHT)))
                .orElse(Session.UTC);
        if (options.zone() == null && !isUtc(session.zone())) {
            requireZonedTime(columns, time, session, location);
        }
        return new SourceSpec(
                schema,
                time,
                null,
                symbol,
                null,
                session,
                facts.map(known -> known.meanings().within(schema))
                        .orElseGet(() -> ColumnMeanings.guess(schema))
                        // Bars that were exported without their end could only replay at their start.
                        .withLookAhead(columns.looksAhead()
                                || (facts.isPresent() && facts.get().bars() && !BarColumns.hasEnd(schema))),
                facts.isPresent(),
                wallClock(columns, options.zone(), location),
                columns.unreadable(),
                columns.inferred());
    }

    /** One of our tables has its own roles, which the options may only repeat. */
    static void requireUnchanged(SourceSpec table, SourceOptions options, String location) {
        if ((options.timeColumn() != null && !options.timeColumn().equalsIgnoreCase(table.timeColumn()))
                || (options.symbolColumn() != null && !options.symbolColumn().equalsIgnoreCase(table.symbolColumn()))
                || (options.session() != null && !options.session().equals(table.session()))) {
            throw new InvalidInputException(
                    location + " is a TickLake table, whose time column '" + table.timeColumn() + "', symbol column '"
                            + table.symbolColumn() + "' and session " + table.session() + " are fixed; name no others");
        }
    }

    /** Local times beside a local session may be that place's or UTC. Without a time column, any timestamp may be meant. */
    private static void requireZonedTime(
            ForeignColumns columns, @Nullable Column time, Session session, String location) {
        for (String name : columns.schema().names()) {
            if (columns.zoneless().contains(name)
                    && (time == null || time.name().equals(name))) {
                throw new InvalidInputException("The times in column '" + name + "' of " + location
                        + " have no zone, and the session is in " + session.zone()
                        + "; say which clock they are from with SourceOptions.zone, or with --zone " + session.zone()
                        + " or --zone UTC");
            }
        }
    }

    private static WallClock wallClock(ForeignColumns columns, @Nullable ZoneId zone, String location) {
        if (zone == null || isUtc(zone)) {
            return WallClock.NONE;
        } else if (!columns.partlyZoned().isEmpty()) {
            throw new InvalidInputException(
                    "The times in " + columns.partlyZoned() + " have a zone in some files of " + location
                            + " and none in others; import the files with --zone, or keep each kind in its own folder");
        }
        return new WallClock(zone, columns.zoneless());
    }

    private static boolean isUtc(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC);
    }

    private static @Nullable Column choose(
            Schema schema, @Nullable String named, String usual, Predicate<ColumnType> fits, String rule) {
        if (named == null) {
            return schema.find(usual).stream()
                    .mapToObj(schema::column)
                    .filter(column -> fits.test(column.type()))
                    .findFirst()
                    .orElse(null);
        }
        Column column = schema.column(named);
        if (!fits.test(column.type())) {
            throw new InvalidInputException("The " + rule + ", and '" + column.name() + "' is " + column.type()
                    + "; to convert it, export the rows (scan --out) and import that file");
        }
        return column;
    }
}
