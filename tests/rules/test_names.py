import pytest

from companion.rules.names import distinct_name, key_of, namesake, same_name, tidy
from companion.rules.refusals import Refusal

INVISIBLE = ["\u200b", "\u200d", "\u200c \u2060", "\u3164", "\u2800", "\ufe0f", "\u061c", "\U000e0041", " \xa0\u3000"]
# Persian with a non-joiner, a pilot made of two emoji, Sinhala with a joiner, and the flag of Scotland.
JOINED = [
    "علی\u200cرضا",
    "👩\u200d✈\ufe0f",
    "ශ්\u200dරී",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]


@pytest.mark.parametrize("name", INVISIBLE)
def test_a_name_that_cannot_be_seen_is_empty(name):
    assert tidy(name) == ""
    with pytest.raises(Refusal, match="Name cannot be empty"):
        distinct_name("Name", name, 20)


@pytest.mark.parametrize("name", JOINED)
def test_joiners_are_kept(name):
    assert tidy(f" \u200b{name}\u200f ") == name


@pytest.mark.parametrize(
    ("name", "key"),
    [
        (" Chris  P. ", "chris p"),
        ("O’Neil", "o'neil"),
        ("Ｖｉｐｅｒ", "viper"),
        ("Zoe\u0308", "zoë"),
        ("Stra\u200bße", "strasse"),
        ("...", "..."),
        ("\u200d", "\u200d"),
    ],
)
def test_keys_are_those_that_ledgers_hold(name, key):
    assert key_of(name) == key


def test_namesakes_are_found_whatever_their_case_or_hidden_characters():
    assert same_name("CHRIS", "chris.")
    assert not same_name("Chris", "Chris P")
    assert namesake("viper\u200d", ["Jester", "Viper"]) == "Viper"
    assert namesake("Zoe", ["Zoë"]) is None
    assert namesake("", [""]) is None


def test_a_second_chris_is_asked_to_differ():
    with pytest.raises(Refusal, match="already a Chris in this game"):
        distinct_name("Name", "chris ", 20, ["Ann", "Chris"])
    assert distinct_name("Name", " Chris  P", 20, ["Ann", "Chris"]) == "Chris P"
