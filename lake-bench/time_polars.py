"""Times Polars on a benchmark's plain lake and on its TickLake files, and prints each work's times in milliseconds.

Usage: time_polars.py FOLDER RUNS

Each work is named after the checksum that its JMH suite has left in FOLDER/checksums, which its result must match.
`lake-bench/report polars` runs the suites and then this.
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


WORKS = {
    "Scan-ts+symbol+price+size+side+venue": lambda ticks: ticks,
    "Scan-ts+price+size": lambda ticks: ticks.select("ts", "price", "size"),
    "Bars-P1D": lambda ticks: bars(ticks, "1d"),
    "Bars-PT1M": lambda ticks: bars(ticks, "1m"),
    "Replay": lambda ticks: ticks.select("ts", "symbol", "price", "size").sort("ts", "symbol"),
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


def main(folder, runs):
    print(f"version={pl.__version__}")
    for form in ("plain", "ticks"):
        ticks = pl.scan_parquet(sorted((folder / form).glob("date=*/*.parquet")), hive_partitioning=False)
        for work, query in WORKS.items():
            found, expected = checksum(work, query(ticks).collect()), int((folder / "checksums" / work).read_text())
            if found != expected:
                sys.exit(f"{work} on {form} gives the checksum {found}, not {expected}")
            millis = []
            for _ in range(runs):
                start = time.perf_counter()
                query(ticks).collect()
                millis.append(1000 * (time.perf_counter() - start))
            print(f"{form}.{work}={' '.join(map(str, millis))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
