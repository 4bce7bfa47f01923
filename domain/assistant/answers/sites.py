"""A site's hours, price and length of visit, from the catalog."""

import re
from datetime import date, timedelta
from itertools import groupby

from domain.assistant.context import TurnContext
from domain.assistant.replies import Action, Citation, Reply
from domain.assistant.state import Topic
from domain.assistant.wording import capitalise
from domain.catalog.hours import known_windows, published_windows
from domain.catalog.site import Site
from domain.i18n import weekday_name
from domain.retrieval.corpus import OWN_CREDIT

_FACTS = {Topic.HOURS, Topic.PRICE, Topic.DURATION}
_UNDERSTOOD = (*(f"TOPIC:{topic}" for topic in (*_FACTS, "overview", "see", "cost", "route")), "TIME", "PART")
_A_PLAIN_MONDAY = date(2030, 8, 5)  # no public holiday falls in its week


async def from_site(context: TurnContext) -> Reply | None:
    said, say, asked = context.said, context.say, context.topics & _FACTS
    is_overview = not asked and said.has("SITE") and context.topics <= {Topic.OVERVIEW, Topic.SEE}
    if said.rest(*_UNDERSTOOD) or not (
        asked or (is_overview and not said.has("TIME", "DATE") and not (context.trip and said.has("WHEN")))
    ):
        return None
    if Topic.ROUTE in context.topics and (len(said.each("SITE", "PLACE")) > 1 or said.has("FROM") or not asked):
        return None
    if not (site := await context.site_in_hand()):
        is_of_a_sight = Topic.HOURS in asked or {"ticket", "tickets", "entry", "admission", "ve"} & set(
            said.bare.split()
        )
        asks_which = is_of_a_sight and not context.named and not (context.trip and Topic.HOURS not in asked)
        return Reply(text=say("which_sight"), action=Action.REQUEST_INFORMATION, found=False) if asks_which else None
    name, facts = site.name.of(say.language), []
    if is_overview:
        facts += [text.of(say.language) for text in (site.description, site.tips) if text]
    excerpts = list(facts)
    if (is_overview or Topic.HOURS in asked) and site.opening_hours:
        facts.append(_hours(context, site, site.opening_hours))
    if (is_overview or Topic.PRICE in asked) and (price := site.ticket_price):
        facts.append(say("ticket", price=say.money(price)) if price.amount else say("no_ticket"))
    if (facts and is_overview) or Topic.DURATION in asked:
        facts.append(say("visit_takes", time=say.minutes(site.visit_minutes)))
    if not facts:
        return Reply(text=say("site_unknown", name=name), found=False)
    citations = (Citation(title=name, excerpt=excerpt, url=site.url, credit=OWN_CREDIT) for excerpt in excerpts[:1])
    caution = say("may_change") if asked - {Topic.DURATION} else None
    return Reply(text=" ".join(filter(None, (f"{name}:", *facts, caution))), citations=tuple(citations))


def _hours(context: TurnContext, site: Site, expression: str) -> str:
    say, country = context.say, context.places.atlas.towns[site.town_id].country

    def spelt(windows: tuple[tuple[int, int], ...]) -> str:
        if windows == ((0, 24 * 60),):
            return say("open_all_day")
        times = ("–".join(f"{minute // 60:02}:{minute % 60:02}" for minute in window) for window in windows)
        return say("open", times=say.join(times)) if windows else say("closed")

    if day := context.day:
        return capitalise(say("on_day", date=say.day(day), hours=spelt(known_windows(site, day, country))))
    monday = context.now.date() - timedelta(context.now.weekday()) if _is_seasonal(expression) else _A_PLAIN_MONDAY
    week = [
        (weekday_name(at, say.language), published_windows(expression, monday + timedelta(at), country))
        for at in range(7)
    ]
    runs = [([name for name, _ in run], windows) for windows, run in groupby(week, key=lambda each: each[1])]
    if len(runs) == 1:
        return capitalise(say("daily", hours=spelt(runs[0][1])))
    parts = (f"{'–'.join(dict.fromkeys((names[0], names[-1])))}: {spelt(windows)}" for names, windows in runs)
    return capitalise("; ".join(parts)) + "."


def _is_seasonal(expression: str) -> bool:
    return bool(re.search("Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec", expression))
