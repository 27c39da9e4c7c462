"""The library's messages name keywords; the command line's must name options."""

import re
import shlex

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
    "made by write": "made by -o or --into",
    "take it out of bins": "take it out of --bins",
    "bins can also map names to counts": "--bins COLUMN=N cuts one by name",
    "the columns and where": "the columns and --where",
    "a higher significance": "a higher --significance",
}
_WORDS = "sep|encoding|skip|where|kind|correction|bins|by|columns|keep|alpha|kappa|expected|weight"
_NAMES = (
    "min_(?:support|count|length|confidence|lift|share|gain)"
    "|max_(?:length|consequent|p|clusters|similarity|iterations)"
    "|top_k|dry_run|drop_redundant|pattern_length"
)
_SUBJECTS = f"{_WORDS}|tests|top|significance|basins|tolerance|seed|threads"
_MENTION = re.compile(
    "|".join(map(re.escape, _PHRASES))
    + r"|limits=Limits\((?P<limit>\w+)=\.\.\.\)"
    + r'|bins=\{"(?P<column>.*)": (?P<count>\d+)\}'
    + rf"|^(?P<subject>{_SUBJECTS})(?= (?:must|names|is not a valid|is the) )"
    + rf"|(?<![\w/])(?P<word>{_WORDS})=(?P<spaced> ?)"
    + rf"|(?<![\w/])(?P<name>{_NAMES})(?P<equals>=?)(?!\w|[./]\w)"
    + r'|"[^"]*"'  # users' text stays as it is
)


def in_options(message: str) -> str:
    return _MENTION.sub(_as_option, message)


def option_of(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def _as_option(found: re.Match[str]) -> str:
    if found["limit"]:
        return f"--limit {found['limit']}=N"
    if found["count"]:
        return "--bins " + shlex.quote(f"{found['column']}={found['count']}")
    if found["subject"]:
        return option_of(found["subject"])
    if name := found["word"] or found["name"]:
        rest = found.string[found.end() :]
        takes_value = (found["equals"] or (found["word"] and not found["spaced"])) and re.match(
            r"""["'\w]""", rest
        )
        return option_of(name) + (" " if takes_value or found["spaced"] else "")
    return _PHRASES.get(found[0], found[0])
