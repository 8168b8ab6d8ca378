"""Answers each line of JSON on standard input with one: the rows that PyIceberg or delta-rs reads, every value as text."""

import decimal
import json
import math
import struct
import sys

import pyarrow as pa


def spell(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "NaN" if math.isnan(value) else struct.pack(">d", value).hex()
    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    return value.hex() if isinstance(value, bytes) else "null" if value is None else str(value)


def rows_of(table, names):
    def plain(column):
        if pa.types.is_timestamp(column.type):
            return column.cast(pa.int64())
        return column.cast(pa.int32()) if pa.types.is_date(column.type) else column

    return list(zip(*(map(spell, plain(table[name]).to_pylist()) for name in names)))


def iceberg(location, columns, column=None, test=None, value=None):
    from pyiceberg import expressions
    from pyiceberg.table import StaticTable

    table = StaticTable.from_metadata(location)
    condition = expressions.AlwaysTrue()
    if test in ("IsNull", "IsNaN"):
        condition = getattr(expressions, test)(column)
    elif test:
        real = lambda text: struct.unpack(">d", bytes.fromhex(text))[0]
        parsers = {"boolean": json.loads, "float": real, "double": real, "decimal": decimal.Decimal, "string": str,
                   "binary": bytes.fromhex}
        kind = str(table.schema().find_type(column)).split("(")[0]
        condition = getattr(expressions, test)(column, parsers.get(kind, int)(value))
    return rows_of(table.scan(row_filter=condition, selected_fields=tuple(columns)).to_arrow(), columns)


def delta(location, columns):
    from deltalake import DeltaTable

    return rows_of(DeltaTable(location).to_pyarrow_table(), columns)


def delta_append(location):
    """Appends every row once more."""
    from deltalake import DeltaTable, write_deltalake

    write_deltalake(location, DeltaTable(location).to_pyarrow_table(), mode="append")
    return []


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps(globals()[request.pop("call")](**request)), flush=True)
