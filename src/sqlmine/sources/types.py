"""Kinds of SQL type, as DuckDB spells them."""

import re

UNKNOWN = "UNKNOWN"
"""The type of a column that is taken on trust."""
NULL = '"NULL"'
"""The type of a column that has no value to tell its type by."""

_INTEGER = r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER"


def is_integer(sql_type: str) -> bool:
    return re.fullmatch(_INTEGER, sql_type) is not None


def is_number(sql_type: str) -> bool:
    return re.fullmatch(rf"{_INTEGER}|FLOAT|DOUBLE|DECIMAL\(.*\)", sql_type) is not None


def is_text(sql_type: str) -> bool:
    return re.fullmatch(r"VARCHAR( COLLATE .*)?", sql_type) is not None


def is_nested(sql_type: str) -> bool:
    return sql_type.endswith("]") or sql_type.startswith(("STRUCT", "MAP", "UNION"))


def is_exact(sql_type: str | None) -> bool:
    """Whether row order cannot change a sum of this type."""
    return sql_type is not None and (is_integer(sql_type) or sql_type.startswith("DECIMAL"))


def is_label(sql_type: str) -> bool:
    return is_text(sql_type) or sql_type.startswith("ENUM")


def is_time(sql_type: str) -> bool:
    return sql_type == "DATE" or sql_type.startswith("TIMESTAMP")


def is_float(sql_type: str) -> bool:
    return sql_type in ("FLOAT", "DOUBLE")


def element_type(sql_type: str) -> str | None:
    found = re.fullmatch(r"(?s)(.*)\[\d*\]", sql_type)
    return found[1] if found else None
