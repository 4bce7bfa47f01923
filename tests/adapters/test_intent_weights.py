import asyncio

import pytest

from adapters.intent_weights import load_classifier
from domain.assistant.nlu.classifier import edition
from domain.assistant.replies import Intent
from domain.i18n import Language
from tests.support.servers import wait_for


def unexpected(*_):
    pytest.fail("it was trained here")


async def test_training_happens_in_another_process_and_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr("adapters.intent_weights.train", unexpected)
    trained = await load_classifier(tmp_path)
    assert trained.chances("what should I eat there?", Language.EN)[Intent.INQUIRE] > 0.5

    monkeypatch.setattr("adapters.intent_weights.run_module", unexpected)
    assert ((await load_classifier(tmp_path)).weights == trained.weights).all()


@pytest.mark.slow
async def test_a_server_mends_damaged_weights_before_any_message(start_server, tmp_path, monkeypatch):
    (tmp_path / "intents").mkdir()
    (weights := tmp_path / "intents" / f"{edition()}.npz").write_text("damaged")

    start_server(LOTRINH_CACHE_DIR=str(tmp_path))

    await asyncio.to_thread(wait_for, lambda: weights.read_bytes() != b"damaged")
    monkeypatch.setattr("adapters.intent_weights.run_module", unexpected)
    assert (await load_classifier(tmp_path)).weights.any()
