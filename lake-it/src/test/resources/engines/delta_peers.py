"""Reads and writes a table through delta-rs and Polars.

read TABLE OUT VERSIONS CONDITION...  writes OUT/READER-VERSION-N.parquet for the Nth condition
write TABLE                           appends, deletes, optimises and checkpoints
change-feed TABLE true|false          switches the change data feed on or off
"""

import ast
import datetime
import operator
import sys

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder, write_deltalake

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


{"read": read, "write": write, "change-feed": change_feed}[sys.argv[1]](*sys.argv[2:])
