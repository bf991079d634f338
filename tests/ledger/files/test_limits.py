"""However a file is packed, it is refused or read in little memory. benchmarks/uploads.py measures how little."""

import tracemalloc

import pytest

from companion.ledger.files.sheets import MOST_BYTES, read_grid
from companion.rules.refusals import Refusal
from tests.ledger.files.packed import HEADINGS, REFUSED, xls_last_column, xlsx_with


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_packed_to_take_gigabytes_is_refused(make, cause):
    data = make()
    assert len(data) <= MOST_BYTES
    with pytest.raises(Refusal, match=cause):
        read_grid(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx_with('<row ht="20" customHeight="1"><c s="0"/></row>' * 20_000, "<brk/>" * 50_000),
        lambda: xls_last_column(255),
    ],
    ids=["XLSX, styled rows", "XLS, a far column"],
)
def test_what_is_not_read_is_not_held(make):
    data = make()
    read_grid(xlsx_with())  # imports the libraries
    tracemalloc.start()
    try:
        rows = read_grid(data).rows
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert rows == [(1, HEADINGS)]
    assert peak < 5 * 2**20
