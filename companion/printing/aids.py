"""What every true-size aid shares: its page, and the ruler by which a print is checked."""

from collections.abc import Sequence
from functools import cache

from companion.printing.document import Document
from companion.rulesets.aids import Cutouts, Group
from companion.rulesets.drawing import MM_PER_INCH, path, svg, text


@cache
def check_ruler() -> str:
    centimetres = "".join(f"M{10 * n} 3.5v{-3 if n % 5 == 0 else -1.8}" for n in range(11))
    inches = "".join(f"M{MM_PER_INCH * n:.1f} 3.5v3" for n in range(5))
    words = text(103, 1.6, "10 cm", anchor="start"), text(103, 5.4, "4 in", anchor="start")
    return svg(112, 7, path(f"M0 3.5H{4 * MM_PER_INCH}{centimetres}{inches}"), *words)


def aids_document(title: str, advice: str, groups: Sequence[Group], pages: int = 1) -> Document:
    context = {"advice": advice, "groups": groups, "check_ruler": check_ruler()}
    return Document(title, "print/aids.html", context, ("aids",), pages=pages)


def cutouts_document(cutouts: Cutouts) -> Document:
    return aids_document(cutouts.title, cutouts.advice, cutouts.groups, cutouts.pages)
