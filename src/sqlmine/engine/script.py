"""A run's record as a script that gives the same rows without sqlmine."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

from sqlmine.engine.base import Engine
from sqlmine.engine.render import renderer
from sqlmine.engine.trace import Entry, Phase, Step, Trace

_CHECK = Phase("Check", "Fail if the data or the session is not what the steps were written for.")
_RESULT = Phase("Result", "The rows of the result, sorted the same way on every run.")


@dataclass(frozen=True)
class _Section:
    phase: Phase
    level: int | None
    steps: list[Step]


def script(
    engine: Engine, trace: Trace, calls: Sequence[str], result: Callable[[list[str]], str]
) -> str:
    """`result` writes the last SELECT, given the tables that the checks leave."""
    checks: list[str] = []

    def check(problems: Sequence[str]) -> Step:
        """Stored, because Spark would not run a SELECT whose rows nobody asks for."""
        checks.append(f"sqlmine_check_{len(checks) + 1}")
        select = renderer(engine.dialect).statement("engine/script/check", problems=problems)
        return Step("check", None, (select,), None, 0, checks[-1])

    read = "\n".join([result([]), *(entry.step.sql for entry in trace.entries)])
    kept = [entry for entry in trace.entries if _is_in_script(entry, read)]
    sections = [
        _Section(*place, list(_statements(list(entries), check)))
        for place, entries in groupby(kept, lambda entry: (entry.phase, entry.level))
    ]
    if last_problems := _last_problems(engine, trace):
        sections.append(_Section(_CHECK, None, [check(last_problems)]))
    sections.append(_Section(_RESULT, None, []))
    text = renderer(engine.dialect).statement(
        "engine/script/script",
        calls=calls,
        sources=dict.fromkeys(trace.sources),
        header=dict.fromkeys(trace.header),
        outline=dict.fromkeys(section.phase for section in sections),
        sections=sections,
        checks=checks,
        scratch=engine.scratch,
        result=result(checks),
    )
    return _plain_names(trace)(text) + "\n"


def steps(trace: Trace) -> list[Step]:
    """With their SQL as the script has it."""
    plain = _plain_names(trace)
    return [
        replace(entry.step, selects=tuple(map(plain, entry.step.selects)))
        for entry in trace.entries
    ]


def _is_in_script(entry: Entry, all_sql: str) -> bool:
    if entry.is_spare:
        return str(entry.step.table) in all_sql
    return bool(entry.step.table or entry.problems)


def _statements(entries: list[Entry], check: Callable[[Sequence[str]], Step]) -> Iterator[Step]:
    for are_checks, run in groupby(entries, lambda entry: entry.problems is not None):
        if are_checks:
            yield check([str(entry.problems) for entry in run])
        else:
            yield from (entry.step for entry in run)


def _last_problems(engine: Engine, trace: Trace) -> list[str]:
    changes = [entry.changes for entry in trace.entries if entry.changes]
    sized = [table for table in trace.tables if table.size_matters]
    problems = [engine.session_problems()]
    if changes or sized:
        sql = renderer(engine.dialect)
        problems.append(sql.fragment("engine/script/changed_data", changes=changes, tables=sized))
    return [each for each in problems if each]


def _plain_names(trace: Trace) -> Callable[[str], str]:
    """No text of the user's can hold the random names, so replacing them is safe."""
    plain: dict[str, str] = {}
    taken: set[str] = set()
    for random, wanted in trace.aliases:
        names = (wanted if at == 1 else f"{wanted}_v{at}" for at in count(1))
        plain[random] = next(name for name in names if name not in taken)
        taken.add(plain[random])
    pattern = re.compile("|".join(map(re.escape, sorted(plain, key=len, reverse=True))) or "$^")
    return lambda text: pattern.sub(lambda found: plain[found[0]], text)
