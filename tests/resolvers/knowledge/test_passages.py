import asyncio
import unicodedata
from pathlib import Path
from statistics import fmean

import pytest

import benchmarks.retrieval
from benchmarks.retrieval.scoring import cases_in, outcome_of
from db.connection import connect
from domain.retrieval.passages import SearchMode
from lotrinh.wiring.retrieval import open_ready_retriever
from tests.resolvers.trips.calls import error_code

SEARCH = """query ($query: String!, $in: [String!], $sections: [GuideSection!], $first: Int) {
  passages(query: $query, destinations: $in, sections: $sections, first: $first) {
    found mode notices { code } nodes { title text language section credit destination { id } site { id } } } }"""


@pytest.fixture
def database_url(indexed_database_url):
    return indexed_database_url


async def search(api, query, *places, **variables):
    return (await api(SEARCH, query=query, **{"in": list(places)}, **variables))["passages"]


async def test_without_models_it_goes_by_words_however_they_are_typed_and_says_so(api):
    asked = "Giá vé Văn Miếu bao nhiêu?"
    for query in (asked, unicodedata.normalize("NFD", asked), asked.upper(), "gia ve van mieu bao nhieu"):
        results = await search(api, query, "Hanoi")
        best = results["nodes"][0]
        assert (best["site"], best["language"]) == ({"id": "site_van-mieu"}, "VI") and "Giá vé" in best["text"]
    assert (results["found"], results["mode"], results["notices"]) == (True, "SPARSE", [{"code": "SEARCHED_BY_WORDS"}])

    across = (await search(api, "Ở Vienna ăn gì?", "Wien"))["nodes"][0]
    assert (across["title"], across["destination"]) == ("Vienna: Eat", {"id": "dest_vienna"})
    in_province = (await search(api, "bánh mì", "Quảng Nam", sections=["EAT"]))["nodes"]
    assert {(each["destination"]["id"], each["section"]) for each in in_province} == {("dest_hoi-an", "EAT")}
    assert not (await search(api, "Is there a dentist?", "Vienna"))["found"]


async def test_without_models_nothing_is_offered_when_no_match_is_good(api):
    for query in ("Atlantis", "asdfgh qwerty", "My laptop will not turn on"):
        results = await search(api, query)
        assert (results["found"], results["nodes"]) == (False, []), query
    assert (await search(api, "thien mu pagod"))["nodes"][0]["site"] == {"id": "site_chua-thien-mu"}


async def test_the_models_offer_nothing_for_what_is_only_near_but_still_read_a_typo(embedded_database_url, models_dir):
    async with connect(embedded_database_url) as database, open_ready_retriever(database, models_dir) as retriever:
        for query in ("Atlantis", "jjjj kkkk llll", "Symptoms of diabetes"):
            results = await retriever.search(query)
            assert results.hits and not results.offered and not results.answers, query
        assert (await retriever.search("snorkling")).offered


async def test_bad_input_is_named_and_odd_text_is_only_text(api):
    for code, variables in [
        ("INVALID", {"query": " "}),
        ("TOO_LARGE", {"query": "a " * 2001}),
        ("UNKNOWN_DESTINATION", {"query": "food", "in": ["Hoi Ann"]}),
        ("INVALID", {"query": "food", "first": 0}),
    ]:
        assert error_code(await api.raw(SEARCH, **variables)) == code
    for query in ("?!", "🙂", "qqq'); --", "東京"):
        assert not (await search(api, query))["found"]


async def test_a_server_takes_up_the_models_in_the_background(embedded_database_url, settings):
    from lotrinh.wiring import open_services
    from tests.support.api import changed

    async with connect(embedded_database_url) as database:
        async with open_services(changed(settings, search_models=True), database) as services, asyncio.timeout(120):
            while (results := await services.retriever.search("pho", rerank=False)).notices:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        assert results.mode is SearchMode.HYBRID


async def test_the_models_find_a_passage_that_shares_no_word_with_the_question(embedded_database_url, models_dir):
    async with connect(embedded_database_url) as database, open_ready_retriever(database, models_dir) as library:
        for mode, rerank in ((SearchMode.DENSE, False), (SearchMode.HYBRID, True)):
            results = await library.search(
                "Is pollution a problem?", destination_ids=["dest_krakow"], mode=mode, rerank=rerank
            )
            assert any("smoggy" in hit.passage.text for hit in results.hits[:2])  # "smoked" cheese comes as near
            wet = await library.search("Will I need an umbrella?", destination_ids=["Bergen"], mode=mode, rerank=rerank)
            assert wet.hits[0].passage.text.startswith("It rains")
            assert (results.mode, results.reranked, results.notices) == (mode, rerank, ())
        detail = await library.search(
            "Where do the boat women paddle with their legs?", mode=SearchMode.DENSE, rerank=False
        )
        assert any("with their feet" in hit.passage.text for hit in detail.hits)  # 25th by its mean vector
        for question, found in (("What is there to see?", True), ("What are the Vasa Museum's opening hours?", False)):
            assert bool((await library.search(question, destination_ids=["Stockholm"])).answers) is found


@pytest.mark.release
async def test_the_default_keeps_its_figures_on_the_development_questions(embedded_database_url, models_dir):
    cases = cases_in(Path(benchmarks.retrieval.__file__).with_name("development.jsonl"))
    async with connect(embedded_database_url) as database, open_ready_retriever(database, models_dir) as library:
        outcomes = [await outcome_of(case, library) for case in cases]
    assert fmean(any(each.relevant) for each in outcomes if not each.case.unanswerable) >= 0.92
    assert fmean(bool(each.results.answers) for each in outcomes if not each.case.unanswerable) >= 0.6
    assert fmean(not each.results.answers for each in outcomes if each.case.unanswerable) >= 0.95
