"""What djlint does not check."""

import re

import pytest
from django.conf import settings
from django.template.loader import render_to_string

FOLDER = settings.TEMPLATES[0]["DIRS"][0]
LONGEST_LINE = 120
# An attribute that holds an address, and in it, after any template tags, text that is not a query or a fragment.
LITERAL_ADDRESS = re.compile(
    r'\b(href|src|action|formaction|hx-get|hx-post|data-poll)="(\{\{[^}]*\}\}|\{%[^%]*%\})*[\w/.]'
)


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


def test_no_template_spells_out_an_address():
    assert [f"{place} {line.strip()}" for place, line in template_lines() if LITERAL_ADDRESS.search(line)] == []


@pytest.mark.parametrize(
    ("markup", "literal"),
    [
        ('<a href="/">', True),
        ('<form action="/club/sign-in/?next={{ home }}">', True),
        ('hx-get="{{ game_url }}more/?plane=1"', True),
        ('<a href="{{ home }}results.csv">', True),
        ('<a href="correct/">', True),
        ('<a href="{{ player.pk }}/">', True),
        ("""<a href="{% url 'log' game_id %}?page=2">""", False),
        ("""<link href="{% static 'css/base.css' %}">""", False),
        ('<a href="#plane-{{ number }}">', False),
        ('<a href="{{ home }}{% if rules %}?rules={{ rules }}{% endif %}">', False),
    ],
)
def test_a_literal_address_is_told_from_a_reversed_one(markup, literal):
    assert bool(LITERAL_ADDRESS.search(markup)) is literal
