"""Pages printed by WebKit itself, measured on the paper."""

import subprocess
from pathlib import Path

import pypdfium2
import pytest

from tests.printing.pages import MM

# The check ruler is four inches long, and its line adds half a millimetre.
RULER = 4 * 25.4 + 0.5


@pytest.mark.parametrize(
    ("address", "paper", "margin", "pages"),
    [
        ("squadron/rulers.html?paper=a4", "iso_a4", 6.35, 1),
        ("squadron/rulers.html?paper=letter", "na_letter", 18, 1),
        ("hex-mat.html?paper=a4", "iso_a4", 12, 9),
    ],
)
def test_an_inch_is_an_inch_whatever_the_dialogs_margins(desktop, server, tmp_path, address, paper, margin, pages):
    script, file = Path(__file__).with_name("print_page.py"), tmp_path / "printed.pdf"
    command = ["/usr/bin/python3", script, f"{server.local}/print/{address}", file, paper, str(margin)]
    subprocess.run(command, env=desktop, check=True, timeout=120)
    with pypdfium2.PdfDocument(file) as printed:
        drawn = [path.get_bounds() for path in printed[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        assert len(printed) == pages
    # Nothing else is as flat as the ruler, with its marks above and below.
    (ruler,) = [
        (right - left) / MM
        for left, bottom, right, top in drawn
        if 6 < (top - bottom) / MM < 7.4 and right - left > 80 * MM
    ]
    assert ruler == pytest.approx(RULER, abs=0.2)
