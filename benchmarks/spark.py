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
from contextlib import ExitStack, contextmanager
from pathlib import Path

import datasets
from contenders import fingerprint
from harness import contender, machine, run_once, table_head, table_row
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import DataFrame, SparkSession, functions

import sqlmine

CORES = os.cpu_count()
# A count, and FPGrowth's partitions to try. On a tenth of these inputs, more were slower.
INPUTS = {"mushroom x200": (400_000, (CORES, 1)), "retail x40": (3_500, (1,))}
PATIENCE = 3
"""FPGrowth is stopped at so many times sqlmine's time."""
STEPS = []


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
    support = (count - 0.5) / baskets.count()
    model = FPGrowth(minSupport=support, numPartitions=partitions).fit(baskets)
    return model.freqItemsets.collect()


def ours(spark, name, count):
    result = mine(spark, name, count)
    STEPS[:] = result.steps
    return answer(result, "items", "count")


def warmed_up(miner, name, count, *options):
    """A contender with a JVM of its own."""
    settings = {
        "spark.sql.shuffle.partitions": CORES,
        "spark.driver.memory": "18g",
        "spark.memory.fraction": 0.8,  # so that FPGrowth's trees spill less
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
    }
    running = ExitStack()
    spark = running.enter_context(session(f"local[{CORES}]", **settings))
    miner(spark, "retail", 5_000, *options)

    def digest(itemsets):
        running.close()
        return fingerprint(itemsets), [(s.name, s.level, s.rows, s.seconds) for s in STEPS]

    return lambda: miner(spark, name, count, *options), digest


def timing():
    for name, (count, partitionings) in INPUTS.items():
        mine = run_once(contender(warmed_up, ours, name, count))
        found, steps = mine.answer
        table_head(f"{name}: steps", "Step", "Level", "Rows", "Seconds")
        for step, level, rows, seconds in steps:
            table_row(step, level or "", f"{rows:,}", f"{seconds:.1f}")
        columns = ("Input", "Count", "Itemsets", "sqlmine", "Partitions", "FPGrowth", "Speed-up")
        table_head(name, *columns)
        for partitions in partitionings:
            peer = contender(warmed_up, fpgrowth, name, count, partitions)
            theirs = run_once(peer, timeout=PATIENCE * mine.median)
            if theirs.failure or (theirs and theirs.answer[0] != found):
                raise SystemExit(f"FPGrowth failed, or does not agree on {name}.")
            over, seconds = ("", theirs.median) if theirs else ("over ", theirs.stopped_at)
            row = (name, f"{count:,}", f"{found[0]:,}", f"{mine.median:.0f} s", partitions)
            table_row(*row, f"{over}{seconds:.0f} s", f"{over}{seconds / mine.median:.1f}")


if __name__ == "__main__":
    sections = {"cluster": cluster, "timing": timing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=sections)
    chosen = sections[parser.parse_args().section]
    print(machine())
    chosen()
