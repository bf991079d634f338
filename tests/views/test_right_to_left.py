"""Where the marks go. tests/browser and tests/printing measure what they do."""

import pytest

from companion.right_to_left import isolate
from companion.rules.names import tidy
from tests.rules.topgun.sorties import Sortie

MARK = "\u200e"


@pytest.mark.parametrize(
    "marked",
    [
        "<p>|صقر|: 5-4.</p>",
        "<p>|صقر الجو| 6, |נשר| 3</p>",
        "<p>It hits |صقر|. |نسر| fires.</p>",
        "<p>|صقر|, |نسر| and |נץ|</p>",
        "<b>|علی\u200cرضا|</b> <b>|בן-דוד|</b> <b>|تیم ۲|</b>",
        "<p>|ג&#x27;ורג&#x27;| hits |צה&quot;ל|&#x27;s wing</p>",
        "<svg><text>|صق…جو| 5-4</text></svg>",
        '<input value="صقر" hx-trigger="a[b>1]" title="نسر">|صقر|',
        "<textarea name=a>صقر</textarea><textarea readonly>|صقر| 6</textarea>",
        '<style>p::after { content: "صقر" }</style>',
        '<p dir="auto">שלום, עולם</p><p>|שלום|</p>',
        "<p>Zoë, Щука and 零戦 5-4</p>",
    ],
)
def test_each_name_in_the_text_is_marked_off_once(marked):
    wanted = marked.replace("|", MARK)
    assert isolate(marked.replace("|", "")) == wanted
    assert isolate(wanted) == wanted


def test_a_name_copied_from_a_page_is_the_same_name():
    assert tidy(isolate("صقر 2")) == "صقر 2"


@pytest.mark.django_db
def test_pages_are_marked_and_what_is_stored_is_not():
    play = Sortie("mission-1")
    play.do("names", 1, name="صقر")
    play.do("plot", 1, code="5-4")
    assert MARK not in play.log() + play[1].name
    for page in ("", "log/", "screen/", "players/", "sheets.html"):
        answer = play.browser().get(play.url + page)
        assert f"{MARK}صقر{MARK}" in answer.text
        assert int(answer["Content-Length"]) == len(answer.content)
