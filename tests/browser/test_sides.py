"""Choosing who plays, at set-up."""


def test_a_side_with_only_cars_can_be_the_hosts_own(phone):
    phone.open("/new/jetcopter/free/")
    phone.tap("#add-ops-standard")
    phone.tap("Own phones")
    phone.choose("also_playing", "nomads")
    phone.sees("Players: Nomads")
    phone.choose("my_side", "nomads")
    phone.check_layout("cars-only")
    phone.tap("Start")
    phone.sees("Nomads")
    assert "Outlaws" not in phone.text
