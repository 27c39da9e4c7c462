"""A progress bar for the steps of a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

on_step: ContextVar[Callable[[str], None] | None] = ContextVar("on_step", default=None)


@contextmanager
def progress() -> Iterator[None]:
    """Show each step on standard error as it starts, within a `with` block."""
    from tqdm import tqdm  # a run without a bar does not pay for the import

    # Nobody knows how many levels there will be, so the bar keeps some room ahead of itself.
    layout = "{desc:<36.36} {bar:24} step {n}, {elapsed}"
    with tqdm(total=1, leave=False, bar_format=layout, desc="starting") as bar:

        def show(step: str) -> None:
            bar.n += 1
            bar.total = bar.n + 8
            bar.set_description_str(step)

        token = on_step.set(show)
        try:
            yield
        finally:
            on_step.reset(token)
