"""Installed fonts for the letters that matplotlib's own font lacks, such as Chinese ones."""

from contextlib import suppress

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

_OWN = "DejaVu Sans"


def choose_fonts(figure: Figure) -> set[str]:
    """Give the figure's texts fonts for all their letters; returns the letters that none has."""
    texts = figure.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isascii()}
    missing = letters - _covered(font_manager.findfont(_OWN), letters)
    foreign, families = set(missing), [_OWN]
    for font in sorted(font_manager.fontManager.ttflist, key=_preference):
        if not missing:
            break
        # The font of last resort has a placeholder for every letter.
        if "Last Resort" not in font.name and (found := _covered(font.fname, missing)):
            families.append(font.name)
            missing -= found
    for text in texts:
        if foreign & set(text.get_text()):
            text.set_fontfamily([*families, "sans-serif"])
            text.set_fontweight("normal")  # such fonts often have no bold
    return missing


def _preference(font: font_manager.FontEntry) -> tuple[bool, bool, bool, str]:
    return font.style != "normal", font.weight != 400, "Sans" not in font.name, font.name


def _covered(file: str, letters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError):  # a font that has been removed, or cannot be read
        font = font_manager.get_font(file)
        return {letter for letter in letters if font.get_char_index(ord(letter))}
    return set()
