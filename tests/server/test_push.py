import os
import signal

import pytest

from tests.holds import HeldPoll, patient_server
from tests.servers import Server
from tests.visitors import Visitor


def seated(server):
    host, guest = Visitor(server), Visitor(server)
    game = host.start_game(phones="own")
    guest.post(f"{game}sit/", seat=2)
    return game, host, guest


def test_a_change_ends_the_held_polls_of_those_who_can_see_it_and_no_others(data):
    with patient_server(data) as server:
        game, host, guest = seated(server)
        other_game, other_host, _ = seated(server)
        host.post(f"{game}do/plot/", plane=1, code="5-4")
        own, opponent, spectator = (HeldPoll(phone, game) for phone in (host, guest, Visitor(server)))
        other_table = HeldPoll(other_host, other_game)

        host.post(f"{game}do/plot/", plane=1, code="3-2")
        assert own.answer()["version"] == own.known["version"] + 1
        assert opponent.is_held()
        assert spectator.is_held()

        host.score(game)
        for poll in (opponent, spectator):
            assert poll.answer()["version"] == poll.known["version"] + 1
        assert other_table.is_held()
        other_table.connection.close()
    assert server.errors.read_text() == ""


def test_a_phone_that_loses_its_seat_is_told(data):
    with patient_server(data) as server:
        game, _, guest = seated(server)
        poll = HeldPoll(guest, game)
        assert guest.post(f"{game}players/", do="leave").status == 302
        assert (poll.known["seat"], poll.answer()["seat"]) == (2, 0)


def test_a_hold_runs_out_with_the_same_answer_and_an_old_answer_is_never_held(data):
    with Server(data) as server:
        host = Visitor(server)
        game = host.start_game()
        known = {"Kneeboard-Known": host.get(f"{game}poll/").text}
        assert host.get(f"{game}poll/", known).text == known["Kneeboard-Known"]
        host.score(game)
        assert host.get(f"{game}poll/", known).text != known["Kneeboard-Known"]


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_answers_held_polls_and_stops(data):
    with patient_server(data) as server:
        game, host, _ = seated(server)
        poll = HeldPoll(host, game)
        server.process.send_signal(signal.SIGINT)
        assert poll.answer() == poll.known
        assert server.process.wait(60) == 0
    assert server.errors.read_text() == ""
