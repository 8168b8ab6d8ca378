"""Writes those samples beside it that hold the rarer types of Arrow and Parquet, and zones as pandas stores them."""
import datetime
import gzip
import os
import tempfile
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet
import pytz

times = pa.array([1_741_959_000_000_000, 1_741_959_001_000_000], pa.timestamp("us", "Australia/Sydney"))
rare = pa.table(
    {
        "ts": times,
        "utc": times.cast(pa.timestamp("us", "UTC")),
        "naive": times.cast(pa.timestamp("us")),
        "none": pa.nulls(2),
        "millis": pa.array([34_200_001, None], pa.time32("ms")),
        "micros": pa.array([34_200_000_001, 0], pa.time64("us")),
        "nanos": pa.array([34_200_000_000_001, 86_399_999_999_999], pa.time64("ns")),
        "unsigned": pa.array([2**64 - 1, 1], pa.uint64()),
        "fixed": pa.array([b"\xff\x00", b"\x80\x81"], pa.binary(2)),
        "narrow": pa.array([Decimal("-1.25"), None], pa.decimal32(5, 2)),
        "wider": pa.array([Decimal("123456789012.345"), Decimal("0.001")], pa.decimal64(15, 3)),
        "day": pa.array([datetime.date(2025, 3, 14), None], pa.date64()),
    },
    metadata={"desk": "rates"},
)
pa.feather.write_feather(rare.select(["narrow", "wider"]), "narrow-decimals.feather", compression="uncompressed")
widened = rare.drop_columns(["narrow", "wider"])
for name, wide in {"narrow": pa.decimal128(5, 2), "wider": pa.decimal128(15, 3)}.items():
    widened = widened.append_column(name, rare[name].cast(wide))
pa.feather.write_feather(widened, "rare.feather", compression="uncompressed")
pa.parquet.write_table(rare, "rare.parquet")
pa.parquet.write_table(rare.select(["ts", "naive"]), "zoned-int96.parquet", use_deprecated_int96_timestamps=True)

# As fastparquet writes: pandas' metadata, and no Arrow schema.
frame = pa.Table.from_pandas(rare.select(["ts"]).to_pandas())
with pa.parquet.ParquetWriter("pandas-only.parquet", frame.schema, store_schema=False, use_deprecated_int96_timestamps=True) as out:
    out.write_table(frame)
    out.add_key_value_metadata({"pandas": frame.schema.metadata[b"pandas"]})

schema = pa.schema({"symbol": pa.dictionary(pa.int32(), pa.string())})
for name, new in {"deltas.arrow": pa.ipc.new_file, "deltas.arrows": pa.ipc.new_stream}.items():
    with new(name, schema, options=pa.ipc.IpcWriteOptions(emit_dictionary_deltas=True)) as out:
        for count in (1, 2, 3):
            symbols = pa.DictionaryArray.from_arrays(pa.array([count - 1, 0], pa.int32()), ["A", "B", "C"][:count])
            out.write_batch(pa.record_batch([symbols], schema=schema))

zones = {"zoneinfo": "Asia/Tokyo", "pytz": pytz.timezone("Asia/Tokyo"), "utc": "UTC"}
zones["offset"] = datetime.timezone(datetime.timedelta(hours=-5))
with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "zones.h5")
    for name, zone in zones.items():
        frame = pd.DataFrame({"price": [1.5]}, index=pd.to_datetime(["2025-03-14 13:30Z"]).tz_convert(zone).rename("ts"))
        frame.to_hdf(path, key=f"fixed/{name}")
        frame.to_hdf(path, key=f"table/{name}", format="table", index=False)
    with open(path, "rb") as source, gzip.GzipFile("zones.h5.gz", "wb", mtime=0) as target:
        target.write(source.read())
