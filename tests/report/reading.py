"""Reading a report without a browser."""

import html
import json
import re

from making import FIXTURES

ORDERS = FIXTURES / "orders.csv"
SHAPE = ("--basket", "order_id", "--item", "product")
HOSTILE = [
    "</script><script>document.title='ran'</script>",
    "<img src=x onerror=\"document.title='ran'\"><!--",
    r"$\frac{1$ & {{ 7 * 7 }}",
    "抹茶ラテ",
    "very long name " * 30,
]


def page_of(result, folder, **options):
    result.report(folder / "r.html", **options)
    return (folder / "r.html").read_text(encoding="utf-8")


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def data_of(page):
    return json.loads(re.search('<script id="data"[^>]*>(.*?)</script>', page)[1])


def findings_in(page, listing="ol"):
    """Each sentence, with the names that stand out in it. The hints are a "ul"."""
    found = re.search(f"<{listing}>(.*?)</{listing}>", page, re.DOTALL)
    return [
        (text_of(line), list(map(text_of, re.findall("<bdi>(.*?)</bdi>", line))))
        for line in re.findall("<li>(.*?)</li>", found[1] if found else "")
    ]
