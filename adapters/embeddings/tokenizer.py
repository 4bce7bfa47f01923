"""XLM-RoBERTa's tokenizer, which both models use, run by SentencePiece.

Hugging Face's `tokenizers` gives the same tokens, but takes 300 MB for this vocabulary.
"""

import base64
import json
import struct
from pathlib import Path

from sentencepiece import SentencePieceProcessor

START, END = 0, 2  # tokens
NORMAL, UNKNOWN, CONTROL = 1, 2, 3  # types of piece


class Tokenizer:
    def __init__(self, published: Path) -> None:
        self._pieces = SentencePieceProcessor(model_proto=_as_sentencepiece(published))

    def encode(self, text: str, max_tokens: int) -> list[int]:
        return [START, *self._pieces.encode(text)[: max_tokens - 2], END]

    def encode_pair(self, question: str, text: str, max_tokens: int) -> list[int]:
        """The longer one is cut first, and each is sure of half of the room."""
        first, second, room = self._pieces.encode(question), self._pieces.encode(text), max_tokens - 4
        first = first[: max(room // 2, room - len(second))]
        return [START, *first, END, END, *second[: room - len(first)], END]


def _as_sentencepiece(published: Path) -> bytes:
    """A tokenizer.json as a `ModelProto`. The generated class needs a newer protobuf than OR-Tools allows."""
    source = json.loads(published.read_bytes())
    types = {special["id"]: CONTROL for special in source["added_tokens"]} | {source["model"]["unk_id"]: UNKNOWN}
    message = bytearray()
    for id, (piece, score) in enumerate(source["model"]["vocab"]):
        score_and_type = struct.pack("<BfBB", 2 << 3 | 5, score, 3 << 3, types.get(id, NORMAL))  # fields 2 and 3
        message += _field(1, _field(1, piece.encode()) + score_and_type)
    normalizer = _field(2, base64.b64decode(source["normalizer"]["precompiled_charsmap"]))
    return bytes(message + _field(3, normalizer))


def _field(number: int, value: bytes) -> bytes:
    """A length-delimited field of protobuf's wire format."""
    head, length = [number << 3 | 2], len(value)
    while length > 127:
        head.append(length & 127 | 128)
        length >>= 7
    return bytes([*head, length]) + value
