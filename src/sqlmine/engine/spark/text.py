"""Keeping users' text from Spark, which replaces `${name}` with a setting before it parses."""

import re

from sqlmine.errors import Error

_QUOTED = re.compile(
    r"""--[^\n]*|/\*.*?\*/|`[^`]*`|\b[rR](?:'[^']*'|"[^"]*")|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\$\{""",
    re.DOTALL,
)


def unsubstituted(sql: str) -> str:
    """The same SQL, spelt without `${`."""
    return _QUOTED.sub(_respelt, sql) if "${" in sql else sql


def plain_comment(text: str) -> str:
    return text.replace("${", "$ {")


def _respelt(found: re.Match[str]) -> str:
    text = found[0]
    if text[0] in "-/":
        return plain_comment(text)
    if text[0] in "'\"":
        return text.replace("${", r"$\u007B")
    if "${" in text:
        raise Error(
            f"Spark would take the ${{ in {text} for one of its variables; only a plain string "
            "can hold it. Pass a DataFrame, with any such column renamed."
        )
    return text
