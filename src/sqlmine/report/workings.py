"""How a result was made: its settings, its steps and its SQL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from sqlmine.engine import Step
from sqlmine.errors import Error
from sqlmine.itemsets.result import Itemsets
from sqlmine.report.sentences import cut
from sqlmine.results.result import Result, contents_of
from sqlmine.rules.result import Rules
from sqlmine.text import printable
from sqlmine.wording import either

_SCRIPT_BYTES, _PLAIN_BYTES = 1_000_000, 100_000
_MOST_STEPS = 300
_SETTING_LETTERS = 300


@dataclass(frozen=True)
class Sql:
    """All of it, since a part would not run; or else why there is none."""

    text: Markup | None
    reason: str = ""

    @classmethod
    def of(cls, text: Markup, most: int, way: str) -> "Sql":
        if len(text.encode()) > most:
            return cls(None, f"It is too long for this page; {way} gives it.")
        return cls(text)


@dataclass(frozen=True)
class Workings:
    settings: Mapping[str, str]
    steps: Sequence[Step]
    """In their order; of very many, the slowest."""
    all_steps: int
    seconds: float
    slowest: Step | None
    script: Sql
    plain: Sql | None

    @classmethod
    def of(cls, result: Result, settings: Mapping[str, object], calls: Sequence[str]) -> "Workings":
        steps = result.steps
        by_time = sorted(range(len(steps)), key=lambda at: -steps[at].seconds)
        slowest = steps[by_time[0]] if steps else None
        script = _marked(contents_of(result).script(calls), slowest)
        return cls(
            {name: _setting(value) for name, value in settings.items()},
            [steps[at] for at in sorted(by_time[:_MOST_STEPS])],
            len(steps),
            sum(step.seconds for step in steps),
            slowest,
            Sql.of(script, _SCRIPT_BYTES, either("result.sql", "--sql FILE")),
            _plain(result) if isinstance(result, Itemsets | Rules) else None,
        )


def _marked(script: str, slowest: Step | None) -> Markup:
    """The script lacks the steps that only Python reads, and then has no mark."""
    if slowest is None:
        return _escaped(script)
    before, select, after = map(_escaped, script.partition(slowest.selects[0]))
    return before + (select and Markup('<mark title="The slowest step">%s</mark>') % select) + after


def _plain(result: Itemsets | Rules) -> Sql:
    try:
        select = result.plain_sql(contents_of(result).engine.dialect)
    except Error as reason:
        return Sql(None, f"There is none for this result. {cut(printable(reason), 500)}")
    return Sql.of(_escaped(select), _PLAIN_BYTES, either("plain_sql()", "--plain-sql FILE"))


def _escaped(sql: str) -> Markup:
    """A browser would turn a carriage return, which may be in a literal, into a line feed."""
    return escape(sql).replace("\r", Markup("&#13;"))


def _setting(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{name} = {each}" for name, each in value.items()]
    values = value if isinstance(value, list | tuple) else [value]
    return cut(", ".join(map(printable, values)), _SETTING_LETTERS)
