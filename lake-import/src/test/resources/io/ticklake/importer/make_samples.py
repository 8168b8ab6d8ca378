"""Writes the samples beside it: the same three ticks as pandas, PyTables and PyArrow store them."""
import gzip
import os
import tempfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet

times = pd.to_datetime(["2025-03-14 13:30:00.000000001", "2025-03-14 13:30:01.500000000", "2025-03-14 13:30:02.000000000"])
ticks = pd.DataFrame(
    {
        "symbol": ["BAGO", "CELE", "BAGO"],
        "price": [101.25, 55.5, np.nan],
        "size": np.array([300, 12, 1], dtype="int32"),
        "maker": [True, False, True],
        "note": ["a", None, "café"],
    },
    index=pd.Index(times.as_unit("ns"), name="time"),
)
zoned = ticks.tz_localize("UTC").tz_convert("Asia/Tokyo")
frames = {
    "plain": ticks,
    "zoned": zoned,
    "zoned_column": zoned.reset_index(),
    "levels": ticks.set_index("symbol", append=True),
    "millis": ticks.set_axis(ticks.index.floor("ms").as_unit("ms")),
    "series": ticks["price"],
}
blosc = {"complib": "blosc:zstd", "complevel": 5}
table = {"format": "table", "index": False}

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "frames.h5")
    for name, frame in frames.items():
        frame.to_hdf(path, key=f"fixed/{name}")
        frame.to_hdf(path, key=f"table/{name}", **table, **blosc)
    ticks.to_hdf(path, key="fixed/blosc", **blosc)
    ticks.to_hdf(path, key="table/zlib", complib="zlib", complevel=5, **table)
    ticks.to_hdf(path, key="table/data_columns", data_columns=True, **table, **blosc)
    ticks.astype({"symbol": "category"}).to_hdf(path, key="table/category", **table, **blosc)

    # Many chunks, and blocks of several columns. Row i holds values made from i.
    i = np.arange(30_000)
    long = pd.DataFrame({"bid": i * 1.0, "ask": i + 0.5, "n": i}, index=pd.to_datetime(1_741_959_000 + i, unit="s"))
    long.to_hdf(path, key="fixed/long", **blosc)
    long.to_hdf(path, key="table/long", **table, **blosc)

    with open(path, "rb") as source, gzip.GzipFile("frames.h5.gz", "wb", mtime=0) as target:
        target.write(source.read())

arrow = pa.Table.from_pandas(ticks.astype({"symbol": "category"}).reset_index()).replace_schema_metadata()
pa.parquet.write_table(arrow, "spark.parquet", use_deprecated_int96_timestamps=True, row_group_size=2)
pa.feather.write_feather(arrow, "lz4.feather", compression="lz4")
with pa.ipc.new_stream("zstd.arrows", arrow.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as stream:
    stream.write_table(arrow, max_chunksize=2)
