"""What djlint does not check."""

from django.conf import settings
from django.template.loader import render_to_string

FOLDER = settings.TEMPLATES[0]["DIRS"][0]
LONGEST_LINE = 120


def template_lines():
    """Every line of every template, with its place."""
    files = sorted(file for file in FOLDER.rglob("*") if file.is_file())
    assert files
    for file in files:
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            yield f"{file.relative_to(FOLDER)}:{number}", line


def test_no_line_is_too_long():
    assert [place for place, line in template_lines() if len(line) > LONGEST_LINE] == []


def test_a_page_loses_its_indentation_but_a_value_keeps_its_own():
    page = render_to_string("error.html", {"heading": "Oops", "message": "first\n  second"})
    assert [line for line in page.splitlines() if line.startswith(" ")] == ["  second</p>"]
