"""One fork of Polars: times each work of the users' table on a folder of Parquet files, and prints the milliseconds.

Usage: time_polars.py FILES CHECKSUMS SYMBOL@DATE...

Unless CHECKSUMS is empty, each result must match the checksum that its JMH suite has left in that folder.
`lake-bench/report peers` runs the suites and then this.
"""

import sys
import time
from pathlib import Path

import numpy as np
import polars as pl

PRICE, SIZE = pl.col("price"), pl.col("size").cast(pl.Int64)
MEASURES = ["symbol", "high", "low", "volume", "ticks"]
CHECKED_COLUMNS = {"Bars-P1D": MEASURES, "Bars-PT1M": [*MEASURES, "ts"]}


def bars(ticks, length):
    """Both forms hold each symbol's ticks in time order, which a group keeps."""
    return ticks.group_by("symbol", pl.col("ts").dt.truncate(length)).agg(
        open=PRICE.first(),
        high=PRICE.max(),
        low=PRICE.min(),
        close=PRICE.last(),
        volume=SIZE.sum(),
        vwap=(PRICE * SIZE).sum() / SIZE.sum(),
        ticks=pl.len(),
    )


def works(folder, symbol_days):
    """Each work as a function that gives its frames, under the name of its checksum, in the order of the table."""

    def scan(day):
        return pl.scan_parquet(sorted(folder.glob(f"date={day}/*.parquet")), hive_partitioning=False)

    ticks = scan("*")
    days = {day: scan(day) for day in {day for _, day in symbol_days}}
    return {
        "Replay": lambda: [ticks.select("ts", "symbol", "price", "size").sort("ts", "symbol").collect()],
        "Scan-ts+symbol+price+size+side+venue": lambda: [ticks.collect()],
        "SymbolDay": lambda: [
            days[day].filter(pl.col("symbol") == symbol).select("ts", "symbol", "price").collect()
            for symbol, day in symbol_days
        ],
        "Bars-P1D": lambda: [bars(ticks, "1d").collect()],
        "Bars-PT1M": lambda: [bars(ticks, "1m").collect()],
    }


def mix(hashes, values):
    mixed = (hashes ^ values) * np.uint64(0x9E3779B97F4A7C15)
    return mixed ^ (mixed >> np.uint64(29))


def java_hash(text):
    """Java's Arrays.hashCode of a short ASCII text."""
    result = 1
    for byte in text.encode():
        result = (31 * result + byte + 2**31) % 2**32 - 2**31
    return result


def row_hashes(frame):
    hashes = np.zeros(frame.height, np.uint64)
    for column in frame.iter_columns():
        if column.dtype == pl.String:
            column = column.replace_strict({text: java_hash(text) for text in column.unique()}, return_dtype=pl.Int64)
        elif column.dtype != pl.Float64:
            column = column.cast(pl.Int64)
        hashes = mix(hashes, column.to_numpy().view(np.uint64))
    return hashes


def checksum(work, frame):
    """As the class Drain computes it."""
    hashes = row_hashes(frame.select(CHECKED_COLUMNS.get(work, frame.columns)))
    if work == "Replay":
        hashes += mix(np.arange(frame.height, dtype=np.uint64), row_hashes(frame.select("ts", "symbol")))
    return int(hashes.view(np.int64).sum())


def millis(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def main(folder, checksums, symbol_days):
    for index, (name, work) in enumerate(works(folder, symbol_days).items()):
        if checksums:
            found, expected = checksum(name, pl.concat(work())), int(Path(checksums, name).read_text())
            if found != expected:
                sys.exit(f"{name} on {folder} gives the checksum {found}, not {expected}")
        # The first run also has to get its memory from the system, so the better of two counts.
        print(f"{index}.millis={min(millis(work), millis(work))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], [query.split("@") for query in sys.argv[3:]])
