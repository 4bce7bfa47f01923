from adapters.exports.formats import EXPORTERS
from domain.exports.model import ExportFormat
from tests.adapters.exports.editions import edition_of
from tests.adapters.exports.readers import events_of, html_of, pages_of, squeezed
from tests.plans_by_hand import FACTS, VERDICT, day_of, plan_of, stop

STATUSES = ("Verified", "Estimated", "Not found", "Look-up failed")


def test_a_getaway_has_its_verdict_and_each_fact_its_status_source_and_time():
    edition = edition_of(plan_of(day_of(stop("citadel", 8)), facts=FACTS, verdict=VERDICT))
    html, pdf, ics = (EXPORTERS[ExportFormat(suffix)].write(edition) for suffix in ("html", "pdf", "ics"))
    for text in ("".join(html_of(html).itertext()), pages_of(pdf)[0], events_of(ics)["Huế"].description.value):
        verdict, *facts = squeezed(text).split("<b>#")
        assert squeezed(VERDICT.text) in verdict and squeezed(VERDICT.grounds[0].text) in verdict
        for fact, status in zip(facts, STATUSES, strict=True):
            assert all(squeezed(words) in fact for words in (status, "rail.example", "1 March 2031 09:30 UTC")), fact
    assert [link.get("href") for link in html_of(html).iter("a")] == [FACTS[0].url]
