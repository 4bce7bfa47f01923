import pytest

from adapters.documents.sandbox import SandboxedReader
from domain.bookings.extraction.document import read_document
from domain.errors import Refusal
from tests.sample_documents import BARCODE, TRIP, mail, pdf, read_here, sample, zipped

pytestmark = pytest.mark.unshared


async def test_the_child_gives_what_the_rules_give_whatever_the_working_folder_holds(tmp_path, monkeypatch):
    (tmp_path / "data.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    content = mail(sample("pacific"), pdf("Boarding pass", barcode=BARCODE)).as_bytes()
    reading = await read_document(content, TRIP, SandboxedReader())
    assert len(reading.bookings) == 3
    assert reading == read_here(content)


@pytest.mark.parametrize(
    ("make", "limits", "words"),
    [
        (lambda: b"", {}, "empty"),
        (lambda: bytes((20 << 20) + 1), {}, "20 MB"),
        (lambda: b"%PDF-1.4", {}, "damaged"),
        (lambda: b"word " * 100_000, {"seconds": 0.001}, "seconds"),
        (lambda: zipped("pass.json", b" " * (99 << 20)), {"memory_bytes": 120 << 20}, "120 MB"),
    ],
)
async def test_each_limit_is_a_refusal(make, limits, words):
    with pytest.raises(Refusal, match=words):
        await read_document(make(), TRIP, SandboxedReader(**limits))
