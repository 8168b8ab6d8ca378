"""Reads and writes a table through delta-rs and Polars.

read TABLE OUT VERSIONS CONDITION...  writes OUT/READER-VERSION-N.parquet for the Nth condition
write TABLE                           appends, deletes, optimises and checkpoints
change-feed TABLE true|false          switches the change data feed on or off
convert FOLDER                        makes the tables "converted", of nanoseconds and unsigned integers, and "binary"
"""

import ast
import datetime
import operator
import os
import sys

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder, convert_to_deltalake, write_deltalake

OPERATORS = {"=": operator.eq, "<": operator.lt, ">": operator.gt, ">=": operator.ge}


def read(path, out, versions, *conditions):
    for version in map(int, versions.split(",")):
        table = DeltaTable(path, version=version)
        for number, condition in enumerate(conditions):
            column, sign, literal = condition.split(" ", 2)
            value = ast.literal_eval(literal)
            if column == "ts":
                value = datetime.datetime.fromisoformat(value)
            query = QueryBuilder().register("t", table).execute(f"SELECT * FROM t WHERE {condition}")
            lazy = pl.scan_delta(path, version=version).filter(OPERATORS[sign](pl.col(column), value))
            results = {
                "sql": pa.table(query.read_all()),
                "arrow": table.to_pyarrow_table(filters=[(column, sign, value)]),
                "polars": lazy.collect().to_arrow(),
            }
            for reader, rows in results.items():
                pq.write_table(rows, f"{out}/{reader}-{version}-{number}.parquet")


def write(path):
    rows = DeltaTable(path).to_pyarrow_table(filters=[("id", "<", 50)])
    wrong_dates = [datetime.date(2000, 1, 1) if number % 2 else None for number in rows["id"].to_pylist()]
    for name, values in (("id", pc.add(rows["id"], 100_000)), ("date", pa.array(wrong_dates))):
        index = rows.schema.get_field_index(name)
        rows = rows.set_column(index, rows.schema.field(index), values)
    write_deltalake(path, rows, mode="append")
    table = DeltaTable(path)
    table.delete("id < 20")
    table.optimize.compact()
    table.create_checkpoint()


def change_feed(path, value):
    DeltaTable(path).alter.set_table_properties({"delta.enableChangeDataFeed": value})


def convert(folder):
    os.mkdir(f"{folder}/converted")
    columns = {f"u{bits}": pa.array([1, 100], f"uint{bits}") for bits in (8, 16, 32, 64)}
    columns["ts"] = pa.array([-1500, 1741959000123456789], pa.timestamp("ns", "UTC"))
    pq.write_table(pa.table(columns), f"{folder}/converted/part-0.parquet")
    convert_to_deltalake(f"{folder}/converted")
    query = QueryBuilder().register("t", DeltaTable(f"{folder}/converted")).execute("SELECT * FROM t")
    pq.write_table(pa.table(query.read_all()), f"{folder}/read.parquet")
    write_deltalake(f"{folder}/binary", pa.table({"id": [1, 2], "key": [b"ab", b"\xff\x00"]}), partition_by=["key"])


{"read": read, "convert": convert, "write": write, "change-feed": change_feed}[sys.argv[1]](*sys.argv[2:])
