import pytest
import tokenizers

import data
from adapters.embeddings.models import EMBEDDER, RERANKER
from adapters.embeddings.tokenizer import Tokenizer

ODD = [
    "",
    "  a \n\tb ",
    "😀🧿🧿 上海 서울 ｶﾀｶﾅ ﬁ ½",
    "Huê\u0301 a\u200bb\x00c\xa0d",
    "rất dài " * 200,
    "very long " * 300,
]


@pytest.mark.parametrize("model", [EMBEDDER, RERANKER], ids=["embedder", "reranker"])
def test_the_shared_tokenizer_gives_the_tokens_of_each_models_own(models_dir, model):
    ours, most = Tokenizer(EMBEDDER.folder(models_dir) / "tokenizer.json"), model.max_tokens
    published = tokenizers.Tokenizer.from_file(str(model.folder(models_dir) / "tokenizer.json")).compile()

    def expected(text):
        return published.encode(text, padding=None, truncation=tokenizers.Truncation(max_length=most)).ids

    texts = [*ODD, *(data.FOLDER / "assistant_intents.txt").read_text(encoding="utf-8").splitlines()]
    assert [text for text in texts if ours.encode(text, most) != expected(text)] == []
    pairs = [(question, text) for question in ODD for text in texts[:30]]
    assert [pair for pair in pairs if ours.encode_pair(*pair, most) != expected(pair)] == []
