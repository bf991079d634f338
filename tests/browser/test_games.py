"""Finding and deleting games."""


def test_the_host_deletes_a_game_and_the_other_phone_is_told(new_phone):
    host = new_phone()
    for mission in ("mission-2", "mission-1"):
        host.open(f"/new/topgun/{mission}/").tap("Start")
    watcher = new_phone().open(host.page.url)
    inviter = new_phone().open(f"{host.page.url}players/")
    host.tap("Menu")
    host.tap("Delete this game")
    host.check("delete-game")
    host.tap("Keep the game")
    host.open("/").tap("All your games")
    host.check("your-games")
    host.page.fill("[name=find]", "top gun mission 1")
    host.tap("[role=search] button")
    assert [row.split("\n")[0] for row in host.page.locator(".list li").all_inner_texts()] == ["Mission 1"]
    host.tap("Delete")
    host.tap("Delete for good")
    host.sees("is deleted")
    assert host.page.locator(".list li").count() == 1
    watcher.sees("It has been deleted")
    inviter.sees("There is no game at this address")
