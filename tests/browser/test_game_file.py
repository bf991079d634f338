"""A host saves a finished game's results file."""

import json
import subprocess
import sys

from tests.servers import ROOT, Server, environment

SEED = """
import json, django
django.setup()
from tests.ledger.claims import won_by_the_americans
print(json.dumps([won_by_the_americans(phones=0).game.seats.get().get_absolute_url() for _ in range(2)]))
"""


def download(phone):
    with phone.page.expect_download() as started:
        phone.page.get_by_role("button", name="Download the file").click()
    return started.value


def test_a_host_mistypes_a_name_corrects_it_and_downloads_the_file(data, new_phone):
    with Server(data) as server:
        env = environment(data, DJANGO_SETTINGS_MODULE="companion.settings")
        first, second = json.loads(subprocess.check_output([sys.executable, "-c", SEED], cwd=ROOT, env=env))
        phone = new_phone(server.url).open(first)
        phone.check("debrief-with-results-file")
        phone.tap("Save a results file")
        phone.check("results-file")
        phone.page.fill("[name=side_american]", "Bea")
        phone.page.fill("[name=side_soviet]", "Bea")
        phone.tap("Download the file")
        phone.sees("Bea is on two sides of one game.")
        phone.check("results-file-refused")
        phone.page.fill("[name=side_soviet]", "Ivo")
        file = download(phone)
        assert ",Ivo,Soviet," in file.path().read_text()
        assert "two sides" not in phone.page.inner_text("body")

        phone.open(second).tap("Save a results file")
        assert phone.page.locator("#known-players option").count() == 2
        phone.page.fill("[name=side_american]", "Ivo")
        assert download(phone).suggested_filename != file.suggested_filename
