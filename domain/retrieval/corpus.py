"""The passages that come with the program: its guides, and what the catalog says of sites and restaurants."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.names import narrowest
from domain.catalog.profiles import Profile
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.i18n import Language, Messages
from domain.retrieval.passages import Passage, PassageText, Section
from domain.retrieval.profiles import entries_in

say = Messages("knowledge.wording").say
_SECTIONS = Messages("knowledge.sections")
EN, VI = Language.EN, Language.VI
OWN_CREDIT = "Lotrinh (model-written)"
CREDITS = {"osm": "© OpenStreetMap contributors, ODbL", "file": "Imported by this server's operator"}
RESTAURANTS_A_PASSAGE = 4
RESTAURANTS_A_TOWN = 60
INDEX_FORMAT = 1  # a new one indexes the bundled passages again, after a change to their terms or vectors


def bundled_passages(
    atlas: Atlas, profiles: Mapping[str, Profile], sites: Sequence[Site], restaurants: Sequence[Restaurant]
) -> list[Passage]:
    guides = entries_in("vietnam_guides") | entries_in("europe")
    passages = [
        passage for id, profile in profiles.items() for passage in _guide(profile, guides.get(id, {}).get("guide", {}))
    ]
    # An imported guide has passages of its own, with its credit.
    passages += [_site(site, atlas) for site in sites if _says_something(site) and _source(site) != "wikivoyage"]
    for town_id, own in groupby((each for each in restaurants if _source(each) != "wikivoyage"), lambda r: r.town_id):
        passages += _restaurants([each for each in own if each.specialties], atlas.towns[town_id], atlas)
    return passages


def embedded_text(passage: Passage) -> str:
    """The model is multilingual, so one language serves both."""
    return f"{passage.title}. {passage.text}"


def _guide(profile: Profile, guide: Mapping[str, str | Mapping[str, str]]) -> Iterator[Passage]:
    texts = {Section(name): {"en": text} if isinstance(text, str) else text for name, text in guide.items()}
    if Section.SEE not in texts and profile.highlights:
        sights = {each: ", ".join(name.of(each) for name in profile.highlights) for each in Language}
        texts[Section.SEE] = {each.lower(): say("sights", each, names=sights[each]) for each in Language}
    if Section.EAT not in texts and profile.dishes:
        texts[Section.EAT] = {each.lower(): say("dishes", each, names=", ".join(profile.dishes)) for each in Language}
    for section, text in texts.items():
        titles = {each: f"{profile.name.of(each)}: {_SECTIONS.say(section, each)}" for each in Language}
        yield Passage(
            title=titles[EN],
            text=text["en"],
            language=EN,
            translation=PassageText(titles[VI], text["vi"], VI) if "vi" in text else None,
            destination_id=profile.destination_id,
            town_ids=profile.town_ids,
            keywords=", ".join((profile.name.vi, *profile.aliases)),
            section=section,
            credit=OWN_CREDIT,
        )


def _site(site: Site, atlas: Atlas) -> Passage:
    def wording(language: Language) -> PassageText:
        parts = [text.of(language) for text in (site.description, site.tips) if text]
        if site.opening_hours:
            hours = _spelt_out(site.opening_hours, language)
            parts.append(say("always_open" if site.opening_hours == "24/7" else "hours", language, hours=hours))
        if price := site.ticket_price:
            parts.append(say("ticket" if price.amount else "free", language, price=price))
        for festival in site.festivals:
            name, kind = festival.name.of(language), "lunar_festival" if festival.lunar else "festival"
            parts.append(say(kind, language, name=name, day=festival.day, month=festival.month))
        return PassageText(f"{site.name.of(language)}, {town.name.of(language)}", " ".join(parts), language)

    town = atlas.towns[site.town_id]
    english = wording(EN)
    return Passage(
        title=english.title,
        text=english.text,
        language=EN,
        translation=wording(VI),
        destination_id=site.destination_id,
        town_ids=(town.id,),
        keywords=", ".join(filter(None, (*site.aliases, site.province, *site.tags))),
        section=Section.SEE,
        site_id=site.id,
        url=site.url,
        credit=CREDITS.get(_source(site), OWN_CREDIT),
    )


def _restaurants(restaurants: Sequence[Restaurant], town: Town, atlas: Atlas) -> Iterator[Passage]:
    def line(place: Restaurant, language: Language) -> str:
        name = f"{place.name} ({place.address})" if place.address else place.name
        hours = place.opening_hours and say("hours", language, hours=_spelt_out(place.opening_hours, language))
        return f"{say('serves', language, name=name, dishes=', '.join(place.specialties))} {hours or ''}".strip()

    destination = narrowest(atlas.destinations.values(), town.id)
    for source, own in groupby(sorted(restaurants[:RESTAURANTS_A_TOWN], key=_source), _source):
        listed = list(own)
        for start in range(0, len(listed), RESTAURANTS_A_PASSAGE):
            some = listed[start : start + RESTAURANTS_A_PASSAGE]
            texts = {language: "\n".join(line(place, language) for place in some) for language in Language}
            yield Passage(
                title=say("restaurants", EN, town=town.name.en),
                text=texts[EN],
                language=EN,
                translation=PassageText(say("restaurants", VI, town=town.name.vi), texts[VI], VI),
                destination_id=destination.id,
                town_ids=(town.id,),
                keywords=", ".join(destination.names),
                section=Section.EAT,
                credit=CREDITS.get(source, OWN_CREDIT),
            )


def _says_something(site: Site) -> bool:
    return bool(site.description or site.tips or site.opening_hours or site.ticket_price)


def _source(place: Site | Restaurant) -> str:
    """An imported place's ID names its source."""
    imported = re.match("[a-z]+_(osm|file|wikivoyage)-", place.id)
    return imported[1] if imported else ""


def _spelt_out(hours: str, language: Language) -> str:
    spelt = re.sub(r"\b(Mo|Tu|We|Th|Fr|Sa|Su|PH|off)\b", lambda word: say(word[0], language), hours)
    return re.sub(r",(?=\S)", ", ", spelt)
