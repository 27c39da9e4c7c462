"""What becomes of a result's columns in a file or a table, so that no value changes unseen."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlmine.engine import FileFormat
from sqlmine.engine.render import renderer
from sqlmine.errors import Error

Format = FileFormat | Literal["xlsx"]

MODEL_COLUMN = "sqlmine_model"
ORDER_COLUMN = "sqlmine_order"

# A spreadsheet runs a cell that starts like this, unless the whole cell is a number.
_FORMULA = r"(?s)\s*[=+@\t\r-].*"
_NUMBER = r"[+-]?[0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?"

# Parquet gives these back as they were, at any depth.
_KEPT = (
    r"U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|DECIMAL|BOOLEAN|VARCHAR|JSON|BLOB|UUID|DATE"
    r"|(TIME|TIMESTAMP|TIMESTAMPTZ)(_NS)?|STRUCT|MAP"
)
# It keeps the values of these, but not the type. That will do where nothing is loaded again.
_RETYPED = r"TIMESTAMP_M?S|BIGNUM|BIT|ENUM|ARRAY|TUPLE|UNION|VARIANT|GEOMETRY"
# It would round these, so a column of them, or of lists of them, is written as text.
_AS_TEXT = r"U?HUGEINT|INTERVAL|TIME WITH TIME ZONE"

_NO_CELL = r"(TIMESTAMP WITH TIME ZONE|TIMESTAMPTZ_NS|TIMESTAMP_NS|TIME WITH TIME ZONE|INTERVAL|BLOB)(\[\])?"

RESTORED = rf"({_AS_TEXT}|TIMESTAMP_M?S|BIGNUM|BIT)(\[\])?"
"""The types that a cast brings back on loading."""
ENUM = r"(?s)ENUM\(.*\)(\[\])?"


@dataclass(frozen=True)
class Conversion:
    dialect: str
    columns: Mapping[str, str]
    """The stored column of each public name."""
    types: Mapping[str, str]
    model: Mapping[str, Any] | None
    """What `load` needs beside the rows; None for a result that cannot be loaded."""
    model_columns: Mapping[str, str] = field(default_factory=dict)

    def for_file(self, chosen: Format) -> dict[str, str]:
        """An expression for each column of the file."""
        if chosen == "parquet":
            return {name: self._cell(name, self._in_parquet(name)) for name in self._saved} | (
                self._beside_the_rows()
            )
        return {
            (_inert(name) if chosen == "csv" else name): self._cell(
                name, _in_export(self.types[name], chosen)
            )
            for name in self.columns
        }

    def for_table(self) -> dict[str, str]:
        """A table keeps every type, but that of an ENUM would list values that no row shows."""
        cells = {name: self._cell(name, _as_text(self.types[name])) for name in self._enums()}
        return {**self._saved, **cells, **self._beside_the_rows()}

    @property
    def _saved(self) -> dict[str, str]:
        return {**self.columns, **self.model_columns}

    def _in_parquet(self, name: str) -> str | None:
        sql_type = self.types[name]
        if re.fullmatch(rf"({_AS_TEXT})(\[\])?", sql_type) or name in self._enums():
            return _as_text(sql_type)
        allowed = _KEPT if self.model is not None else f"{_KEPT}|{_RETYPED}"
        is_kept = all(re.fullmatch(allowed, part) for part in _parts(sql_type))
        # Spark holds every result as Parquet already.
        if is_kept or re.fullmatch(RESTORED, sql_type) or self.dialect == "spark":
            return None
        raise Error(
            f'Parquet cannot hold the column "{name}" as it is, a {sql_type}; write to a table, '
            "or cast the source's column to a simpler type in a query."
        )

    def _enums(self) -> list[str]:
        """The columns whose order is saved."""
        is_saved = self.model is not None
        return [name for name in self._saved if is_saved and re.fullmatch(ENUM, self.types[name])]

    def _beside_the_rows(self) -> dict[str, str]:
        if self.model is None:
            return {}
        # An ENUM is saved as a number, which columns of one type share, and not as its values.
        enums = [self.types[name].removesuffix("[]") for name in self._enums()]
        types = {
            name: _outline(held)
            for name, held in self.types.items()
            if name in self.columns or re.fullmatch(RESTORED, held)
        }
        numbers = dict(zip(self._enums(), map(enums.index, enums), strict=True))
        model = json.dumps({**self.model, "types": types, "enums": numbers})
        beside = {}
        if enums:
            columns = [(self._saved[name], self.types[name].endswith("]")) for name in numbers]
            beside[ORDER_COLUMN] = renderer(self.dialect).fragment(
                "results/enum_places", columns=columns
            )
        return beside | {MODEL_COLUMN: renderer(self.dialect).literal(model)}

    def _cell(self, name: str, how: str | None) -> str:
        if how is None:
            return self._saved[name]
        return renderer(self.dialect).fragment(
            "results/cell", column=self._saved[name], how=how, formula=_FORMULA, number=_NUMBER
        )


def _outline(sql_type: str) -> str:
    """A type less the values of its ENUMs."""
    return re.sub(r"ENUM\(('[^']*'|, )*\)", "ENUM", sql_type)


def _parts(sql_type: str) -> list[str]:
    """The names of the types within a type. A field's name is followed by a space."""
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "", sql_type).replace(" WITH TIME ZONE", "TZ")
    return re.findall(r"\b[^\W\d]\w*\b(?! )", re.sub(r"\[\d+\]", "(ARRAY)", bare))


def _as_text(sql_type: str) -> str:
    return "texts" if sql_type.endswith("]") else "text"


def _in_export(sql_type: str, chosen: Format) -> str | None:
    if chosen == "xlsx":  # Python needs a library of time zones to fetch a time that has one
        return _as_text(sql_type) if re.fullmatch(_NO_CELL, sql_type) else None
    if chosen != "csv":  # JSON has no infinity
        return "finite" if sql_type in ("DOUBLE", "FLOAT") else None
    if sql_type.endswith("]") or sql_type.startswith(("MAP", "STRUCT")):
        return "json"
    return "inert" if sql_type.startswith(("VARCHAR", "ENUM", "BLOB", "VARIANT", "JSON")) else None


def _inert(header: str) -> str:
    return f"'{header}" if re.fullmatch(_FORMULA, header) else header
