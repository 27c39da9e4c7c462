"""The library's messages name keywords; the command line's must name options."""

import re

_PHRASES = {
    "header=False": "--no-header",
    "as_is=True": "--as-is",
    "replace=True": "--replace",
    "subspace=False": "--no-subspace",
    "subspace=True": "--subspace",
    "another name=": "another --name",
    "nearest=True": "--nearest",
    "pass the connection that has it as con=": "name the database that has it with --db",
    "open it as con=": "give it as --db",
    "from_lists (--list)": "--list",
    "from_rows": "--basket and --item",
    "from_lists": "--list",
    "from_columns": "--columns",
    "from_flags": "--flags",
    "memory_limit": "--memory-limit",
}
_WORDS = "sep|encoding|skip|where|kind|correction|bins|by|columns|keep|alpha|kappa|expected|weight"
_MENTION = re.compile(
    "|".join(map(re.escape, _PHRASES))
    + r"|limits=Limits\((?P<limit>\w+)=\.\.\.\)"
    + rf"|\b(?P<word>{_WORDS})=(?P<spaced> ?)"
    + r"|\b(?P<name>(?:min|max|top|dry)_(?!temp)[a-z]+)(?P<equals>=?)(?!\w|[./]\w)"
    + r'|"[^"]*"'  # users' text stays as it is
)


def in_options(message: str) -> str:
    return _MENTION.sub(_as_option, message)


def _as_option(found: re.Match[str]) -> str:
    if found["limit"]:
        return f"--limit {found['limit']}=N"
    if name := found["word"] or found["name"]:
        rest = found.string[found.end() :]
        takes_value = (found["equals"] or (found["word"] and not found["spaced"])) and re.match(
            r"""["'\w]""", rest
        )
        return "--" + name.replace("_", "-") + (" " if takes_value or found["spaced"] else "")
    return _PHRASES.get(found[0], found[0])
