"""A player or a pilot is one person, whatever they have been called."""

from tests.ledger.club import HEADINGS, load, table


def test_an_earlier_name_in_a_file_reaches_its_player(season):
    load(season)
    season.players.get(name="Bea").aliases.create(name="Trix", key="trix")
    plan = load(season, f"{HEADINGS}2025-12-09,Rematch,topgun,TRIX,Blue,Duchess,,win,1,,")
    assert plan.newcomers == []
    assert table(season)[0] == ("Bea", 3, 2, 1, 0, 4, 16)
