"""A getaway's verdict and its facts in ready words, each fact with how far it can be trusted."""

from dataclasses import dataclass

from adapters.exports.wording import Wording
from domain.itinerary.facts import Fact, FactStatus, VerdictRating
from domain.itinerary.plan import Plan

GREEN, AMBER, RED, GREY = "#15703a", "#84540a", "#b42318", "#57534e"
RATING_COLOURS = dict(zip(VerdictRating, (GREEN, AMBER, RED), strict=True))
STATUS_COLOURS = dict(zip(FactStatus, (GREEN, AMBER, GREY, RED), strict=True))


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    topic: str
    text: str
    status: str
    colour: str
    source: str
    url: str
    time: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings:
    verdict: str
    colour: str
    grounds: list[str]
    facts: list[Finding]

    def lines(self) -> list[str]:
        facts = (f"{f.topic}: {f.text} [{f.status} · {f.url or f.source} · {f.time}]" for f in self.facts)
        return [" ".join([self.verdict, *self.grounds]), *facts]


def findings_of(plan: Plan, words: Wording) -> Findings | None:
    if not (verdict := plan.verdict):
        return None
    return Findings(
        verdict=verdict.text,
        colour=RATING_COLOURS[verdict.rating],
        grounds=[ground.text for ground in verdict.grounds],
        facts=[_finding(fact, words) for fact in plan.facts],
    )


def _finding(fact: Fact, words: Wording) -> Finding:
    return Finding(
        topic=words(fact.topic),
        text=fact.text,
        status=words(f"fact_{fact.status}"),
        colour=STATUS_COLOURS[fact.status],
        source=fact.source,
        url=fact.url or "",
        time=f"{words.date(fact.checked_at.date())} {fact.checked_at:%H:%M} UTC",
    )
