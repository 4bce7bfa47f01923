import asyncio
import os
import subprocess

import pytest

from adapters.embeddings.local import LocalModels
from adapters.embeddings.models import EMBEDDER
from adapters.embeddings.record_file import RecordFile
from domain.errors import LotrinhError
from tests.support.servers import LOTRINH


def test_a_vector_is_computed_once_even_after_a_write_was_cut_short(tmp_path):
    path, computed = tmp_path / "vectors.bin", []

    def embed(text):
        computed.append(text)
        return text.encode() * 20

    RecordFile(path, embed).records(["a", "bb"])
    path.write_bytes(path.read_bytes()[:-10])
    RecordFile(path, embed).records(["a", "bb", "ccc"])

    assert RecordFile(path, embed).records(["ccc", "a", "bb"]) == [b"c" * 60, b"a" * 20, b"b" * 40]
    assert sorted(computed) == ["a", "bb", "bb", "ccc"]


async def test_a_missing_or_damaged_model_gives_none(tmp_path):
    models = LocalModels(tmp_path)
    assert await models.embed(["phở"]) is None
    EMBEDDER.folder(tmp_path).mkdir(parents=True)
    for name in ("model.onnx", "tokenizer.json"):
        (EMBEDDER.folder(tmp_path) / name).write_text("damaged")
    assert await models.embed(["phở"]) is None
    await models.close()


async def test_translations_lie_close_and_a_cancelled_call_leaves_no_stale_reply(models_dir):
    models = LocalModels(models_dir)
    try:
        await models.embed(["warm"])
        cancelled = asyncio.create_task(models.embed(["something else"]))
        await asyncio.sleep(0)
        cancelled.cancel()
        english, vietnamese, other = await models.embed(["a sandy beach", "một bãi biển cát", "the train timetable"])
    finally:
        await models.close()

    assert english @ vietnamese > 0.8 > 0.3 > english @ other


@pytest.mark.slow
async def test_a_download_that_fails_says_so_in_one_line(tmp_path, stand_in):
    from starlette.responses import Response

    env = os.environ | {"LOTRINH_CACHE_DIR": str(tmp_path), "HF_HOME": str(tmp_path / "hub")}
    env["HF_ENDPOINT"] = stand_in(Response(status_code=404))
    done = await asyncio.to_thread(
        subprocess.run, [*LOTRINH, "models", "fetch"], env=env, capture_output=True, text=True
    )

    assert done.returncode == 1 and not LocalModels(tmp_path).fetched
    assert done.stderr.splitlines()[-1].startswith(f"Cannot download {EMBEDDER.name} from Hugging Face: ")


async def test_a_servers_download_that_fails_gives_the_same_line(tmp_path, stand_in, monkeypatch):
    from starlette.responses import Response

    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_ENDPOINT", stand_in(Response(status_code=404)))
    with pytest.raises(LotrinhError, match=f"^Cannot download {EMBEDDER.name} from Hugging Face: "):
        await LocalModels(tmp_path).fetch()
