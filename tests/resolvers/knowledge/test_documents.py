import pytest

from adapters.embeddings.local import LocalModels
from lotrinh.wiring.retrieval import retriever_of
from tests.resolvers.trips.calls import empty_trip, guest, sql

PAGES = [
    "Booking confirmation\nReference: QX7-48213\n\nCheck-in\nRooms are ready from 14:00.",
    "Cancellation\nCancel up to 48 hours ahead at no charge.\n\nParking\nThe garage is behind the building.",
]


async def test_documents_are_found_by_their_own_trip_alone_and_go_with_it(api, database):
    library, token = api.services.retriever, await guest(api)
    trip, other = await empty_trip(api, token), await empty_trip(api, token)
    for _ in range(2):
        await library.index_document(trip, "doc_1", PAGES)

    for query, expected in [
        ("can I get a refund", (2, "Cancellation")),
        ("qx7 48213", (1, "Booking confirmation")),
        ("Mấy giờ nhận phòng?", (1, "Check-in")),
    ]:
        results = await library.search_documents(trip, query)
        assert [(hit.passage.page, hit.passage.heading) for hit in results.answers] == [expected]
        assert [notice.code for notice in results.notices] == ["SEARCHED_BY_WORDS"]
    assert (await library.search_documents(other, "refund")).hits == ()

    await library.forget_document(trip, "doc_1")
    assert (await library.search_documents(trip, "refund")).hits == ()
    await library.index_document(trip, "doc_2", PAGES)
    await sql(database, f"DELETE FROM trips WHERE id = '{trip}'")
    await library.index_document(trip, "doc_3", PAGES)
    assert (await library.search_documents(trip, "refund")).hits == ()


async def test_with_the_model_the_score_is_the_weighted_sum(api, database, models_dir):
    trip, models = await empty_trip(api, await guest(api)), LocalModels(models_dir)
    await api.services.retriever.index_document(trip, "doc_1", PAGES)  # before the model was there
    library = retriever_of(database, api.services.retriever.catalog, models)
    try:
        by_code = (await library.search_documents(trip, "48213")).hits[0]
        question, passage = await library.embed(["48213", by_code.passage.text])
        by_meaning = (await library.search_documents(trip, "Where do I leave my vehicle?")).hits[0]
        unrelated = await library.search_documents(trip, "Is there a gym?")
    finally:
        await models.close()

    assert by_code.passage.heading == "Booking confirmation"
    assert by_code.score == pytest.approx(0.4 + 0.6 * question @ passage, abs=0.02)
    assert by_meaning.passage.heading == "Parking"
    assert unrelated.answers == ()
