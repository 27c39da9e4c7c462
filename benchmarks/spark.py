"""Spark: `python benchmarks/spark.py SECTION`, one at a time, as each sets up its own JVM.

cluster  Apriori and CACTUS on two executor processes against DuckDB, with and without a kill.
timing   sqlmine beside MLlib's FPGrowth, each from Parquet rows to every frequent itemset.
"""

import argparse
import os
import signal
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import datasets
from harness import machine, table_head, table_row
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import DataFrame, SparkSession, functions

import sqlmine

INPUTS = {"retail x40": 3_500, "mushroom x200": 400_000}
CORES = os.cpu_count()


@contextmanager
def session(master, **settings):
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as warehouse:
        settings |= {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.warehouse.dir": warehouse,
        }
        spark = SparkSession.builder.master(master).config(map=settings).getOrCreate()
        spark.sparkContext.setLogLevel("OFF")
        try:
            yield spark
        finally:
            spark.stop()


def mine(con, name, count, **options):
    baskets = sqlmine.Baskets.from_rows(datasets.path(name), "basket", "item", con=con)
    return sqlmine.apriori(baskets, min_count=count, **options)


def answer(result, *columns):
    relation = result.relation.select(*columns)
    rows = relation.collect() if isinstance(relation, DataFrame) else relation.fetchall()
    return [tuple(row) for row in rows]


def cluster():
    quick_start = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m"
    settings = {
        "spark.executor.memory": "2g",
        "spark.driver.extraJavaOptions": quick_start,
        "spark.executor.extraJavaOptions": quick_start,
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.adaptive.coalescePartitions.enabled": "false",  # so that both executors work
        "spark.locality.wait": 0,
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        session("local-cluster[2,1,2048]", **settings) as spark,
    ):
        table = Path(folder) / "planted.parquet"
        sqlmine.generate.clusters(20_000, attributes=3, domain=40).write(table)
        miners = {
            "Apriori": (lambda con: mine(con, "retail", 500, max_length=3), ("items", "count")),
            "CACTUS": (lambda con: sqlmine.cactus(table, con=con), ("cluster", "region", "count")),
        }
        table_head("Two executors", "Miner", "Executor killed", "Rows", "As on DuckDB", "Seconds")
        for kill in (True, False):
            for name, (miner, columns) in miners.items():
                expected, start = answer(miner(None), *columns), time.perf_counter()
                with killing(spark, kill) as killed, miner(spark) as result:
                    agrees = answer(result, *columns) == expected
                seconds = round(time.perf_counter() - start)
                table_row(name, killed[0] if killed else "no", len(expected), agrees, seconds)
                if not (agrees and expected) or kill != bool(killed):
                    raise SystemExit("The check failed.")


@contextmanager
def killing(spark, wanted):
    """Kill one executor during a task, once several steps are stored. Gives a list that says so."""
    killed, done = [], threading.Event()
    context = spark.sparkContext
    tracker = context.statusTracker()

    def watch():
        jobs = set()
        while not done.wait(0.05):
            jobs.update(tracker.getActiveJobsIds())
            stages = map(tracker.getStageInfo, tracker.getActiveStageIds())
            if len(jobs) > 25 and any(stage and stage.numActiveTasks for stage in stages):
                os.kill(executors(context._gateway.proc.pid)[0], signal.SIGKILL)
                killed.append(f"in job {len(jobs)}")
                return

    watcher = threading.Thread(target=watch if wanted else None)
    watcher.start()
    try:
        yield killed
    finally:
        done.set()
        watcher.join()


def executors(jvm):
    """The executors among the children of this benchmark's own JVM, oldest first."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            if parent == jvm and b"ExecutorBackend" in (process / "cmdline").read_bytes():
                found.append(int(process.name))
        except OSError:  # it ended meanwhile
            continue
    return sorted(found)


def fpgrowth(spark, name, count, partitions):
    """The baskets are cached, as FPGrowth reads them twice."""
    rows = spark.read.parquet(str(datasets.path(name)))
    baskets = rows.groupBy("basket").agg(functions.collect_set("item").alias("items"))
    baskets = baskets.select("items").cache()
    try:
        support = (count - 0.5) / baskets.count()
        model = FPGrowth(minSupport=support, numPartitions=partitions).fit(baskets)
        return {(tuple(sorted(items)), freq) for items, freq in model.freqItemsets.collect()}
    finally:
        baskets.unpersist(blocking=True)


def ours(spark, name, count):
    with mine(spark, name, count) as result:
        found = {(tuple(items), freq) for items, freq in answer(result, "items", "count")}
        return found, result.steps


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def timing():
    settings = {
        "spark.sql.shuffle.partitions": 4 * CORES,
        "spark.driver.memory": "8g",
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    }
    with session(f"local[{CORES}]", **settings) as spark:
        ours(spark, "retail", 2_000)  # both start on a warm JVM
        fpgrowth(spark, "retail", 2_000, CORES)
        for name, count in INPUTS.items():
            (found, steps), seconds = timed(ours, spark, name, count)
            table_head(f"{name}: steps", "Step", "Level", "Rows", "Seconds")
            for step in steps:
                table_row(step.name, step.level or "", f"{step.rows:,}", f"{step.seconds:.1f}")
            table_head(f"{name}, count {count:,}", "Miner", "Itemsets", "Same", "Seconds")
            table_row("sqlmine", len(found), "", f"{seconds:.1f}")
            for partitions in (16 * CORES, 4 * CORES, CORES):
                theirs, seconds = timed(fpgrowth, spark, name, count, partitions)
                label = f"FPGrowth, {partitions} partitions"
                table_row(label, len(theirs), theirs == found, f"{seconds:.1f}")


if __name__ == "__main__":
    sections = {"cluster": cluster, "timing": timing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=sections)
    chosen = sections[parser.parse_args().section]
    print(machine())
    chosen()
