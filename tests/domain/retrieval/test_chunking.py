from hypothesis import given, settings
from hypothesis import strategies as st

from domain.retrieval.chunking import SLACK, USUAL_CHARACTERS, passages_of_document, split_into_chunks


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["A sentence ends here. ", "word ", "\n", "\n\n", "x" * 900, "Đi bộ, "]), max_size=150))
def test_pieces_are_short_stretches_of_the_text_and_lose_nothing(parts):
    text = "".join(parts)
    pieces = list(split_into_chunks(text))

    assert all(piece in text and len(piece) <= USUAL_CHARACTERS + SLACK for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_a_document_is_cut_at_its_headings_and_keeps_its_pages():
    pages = [
        "HOTEL SEN\nConfirmation: AB12\n\nCheck-in\nFrom 14:00.\nCancellation policy: free until two days before.",
        "Later, one night is charged.\n\n2. Hành lý\nGửi miễn phí.\n\nBể bơi\nMở đến 21:00.",
    ]

    assert [(each.page, each.heading, each.text) for each in passages_of_document("doc", pages)] == [
        (1, "HOTEL SEN", "HOTEL SEN\nConfirmation: AB12"),
        (1, "Check-in", "Check-in\nFrom 14:00."),
        (1, "Cancellation policy", "Cancellation policy: free until two days before."),
        (2, "Cancellation policy", "Later, one night is charged."),
        (2, "Hành lý", "2. Hành lý\nGửi miễn phí."),
        (2, "Bể bơi", "Bể bơi\nMở đến 21:00."),
    ]
