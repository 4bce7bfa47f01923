"""Where a trip goes, where it sets out from, and the sites to see or to leave out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination
from domain.i18n import Language
from domain.requests.defaults import COUNTRY
from domain.requests.text import vocabulary
from domain.requests.text.cues import cues_in
from domain.requests.text.ends import is_a_timed_ride
from domain.requests.text.gazetteer import name_index_of
from domain.requests.text.lexicon import Phrase
from domain.requests.text.negation import is_done, is_negated
from domain.requests.text.sentence import CLAUSE_ENDS, Sentence, Term
from domain.text.normalize import squeeze

_FILLERS = ("TITLE", "IN", "FROM", ":", "NAMED")
_BESIDE = ("near", "gan", "STAYING")
# What may stand between a "not" and the place that it refuses: "don't really want to go back to".
_BEFORE_A_NAME = {
    "GO",
    "TO",
    "WANT",
    "TITLE",
    "go",
    "going",
    "visiting",
    "really",
    "interest",
    "send",
    "us",
    "quay",
    "lai",
}
_AFTER_A_VERB = {("go", "RETURN"), ("going", "RETURN"), ("interest", "IN")}
_PICK_UP = ("đón", "don", "pick")
_COMPASS = {"north": "Miền Bắc", "south": "Miền Nam"}
_DAY_TRIP_KM = 120
_FEW_TOWNS = 6
_A_CRUISE = ("cruise", "du thuyền", "du thuyen")
_LIKEWISE = ("and", "va", "or", "hay", "+")
_A_LANDSCAPE = r"LIKE:(?:beach|nature|trekking) "
_SOMEWHERE_FOR = r"HOTEL |LIKE:(?:local_food|cafes|nightlife|shopping) "  # which the town itself has
_A_WEEK_OR_MORE = r"(?:WEEK|SPAN:(?:7|\d\d)|(?:[7-9]|\d\d) DAY) "


@dataclass(frozen=True, slots=True)
class NamedRoute:
    destinations: dict[int, str]  # by their position in the sentence
    origin: str | None
    regions: dict[int, str]  # that hold one of the destinations
    refused: tuple[str, ...]
    stops: dict[int, str]  # the destinations that are only a part of the trip, and the open one
    is_open_ended: bool  # "Saigon, then somewhere with a beach"
    ends_on_a_beach: bool  # which one of its own towns may have


def settle_names(sentence: Sentence, atlas: Atlas, planned: Collection[str] = ()) -> None:
    """Decide what each name means, given the others and the `planned` destinations. Some are only plain words."""
    names = list(sentence.each("PLACE", "SITE", "LOCAL"))
    plain = {term.value for at, term in sentence.each("PLACE") if not _sites(term) and _cue(sentence, at) != "FROM"}
    visited = atlas.town_ids({*plain, *planned})
    for at, term in names:
        if term.kind == "PLACE" and (term.value in planned or _means_the_place(sentence, at, visited, atlas)):
            visited |= atlas.destinations[term.value].town_ids
            if term.mended or term.phrases[0].doubtful:
                name = atlas.destinations[term.value].name.vi
                sentence.guess("spelling", "destinations", typed=term.typed, name=name)
        elif term.kind == "PLACE":
            sentence.mark(at, at + 1, "SITE")
    for at, _ in list(sentence.each("SITE", "LOCAL")):
        _settle_site(sentence, at, visited, atlas)


def mark_implied_places(sentence: Sentence, atlas: Atlas) -> None:
    """The town of a pick-up ("đón ở phố cổ Hà Nội"), and "the north", unless every named place lies outside it."""
    named = [term.value for at, term in sentence.each("PLACE") if not is_refused(sentence, at)]
    visited = atlas.town_ids(named)
    for at, term in list(sentence.each("SITE")):
        site = name_index_of(atlas).sites[term.value]
        if visited and site.town_id not in visited and sentence.typed(at - 1, at).lower().startswith(_PICK_UP):
            sentence.mark(at, at + 1, f"PLACE:{site.destination_id}")
    for found in sentence.find(rf"(?:IN|of|GO) TITLE ({'|'.join(_COMPASS)}) (?!(?:of|TO|-|east|west|coast|end) )"):
        if (region := atlas.find(_COMPASS[found.groups[0]])) and (not named or region.town_ids & visited):
            sentence.mark(found.end - 1, found.end, f"PLACE:{region.id}")


def read_route(sentence: Sentence, atlas: Atlas, ends: Collection[int]) -> NamedRoute:
    """`ends` holds the positions of the places where the trip begins or ends, which are no origin."""
    _choose_between(sentence, atlas)
    places = {at: term.value for at, term in sentence.each("PLACE") if not is_refused(sentence, at)}
    refused = [term.value for at, term in sentence.each("PLACE") if at not in places]
    origin = _origin(sentence, {at: id for at, id in places.items() if at not in ends}, atlas)
    going = {at: id for at, id in places.items() if id != origin}
    named = [atlas.destinations[id] for at, id in going.items() if at not in ends]
    wider = {at: id for at, id in going.items() if _only_locates(sentence, at, atlas.destinations[id], named, atlas)}
    going = {at: id for at, id in going.items() if at not in wider}
    if len(set(going.values())) > 1:
        going = dict(sorted((going | _sites_as_stops(sentence, atlas.town_ids(going.values()), atlas)).items()))
    last = {found.start for found in sentence.find(r"PLACE\S* (?:last|sau WITH|PART:25 WITH) (?=[,.:] |AND |$)")}
    going = dict(sorted(going.items(), key=lambda item: item[0] in last))
    country = place.id if (place := atlas.find(COUNTRY)) else ""
    stops = {at: id for at, id in going.items() if id != country}
    open_stop = dict.fromkeys(_open_stop(sentence, stops, atlas) if country else (), country)
    return NamedRoute(
        stops=stops | open_stop,
        is_open_ended=bool(open_stop),
        ends_on_a_beach=_goes_on_to_a_beach(sentence, stops),
        destinations=going,
        origin=origin,
        regions={at: id for at, id in wider.items() if atlas.destinations[id].is_region},
        refused=tuple(dict.fromkeys((*refused, *_refused_as_sites(sentence, going.values(), atlas)))),
    )


def read_sites(sentence: Sentence) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those wanted and those to avoid. A site that something is only near, is neither."""
    sites = [(at, term.value) for at, term in sentence.each("SITE") if _cue(sentence, at) not in _BESIDE]
    avoided = tuple(dict.fromkeys(id for at, id in sites if is_negated(sentence, at)))
    return tuple(dict.fromkeys(id for _, id in sites if id not in avoided)), avoided


def _choose_between(sentence: Sentence, atlas: Atlas) -> None:
    """Of "Côn Đảo or Phú Quốc", the one that is named again is kept, or else the first."""
    named = [term.value for _, term in sentence.each("PLACE")]
    for found in sentence.find(r"PLACE:(\S+) (?:OR|AND) PLACE:(\S+) "):
        is_a_choice = sentence.terms[found.start + 1].words[0].bare in ("or", "hay", "hoac")
        if is_a_choice and not any(is_refused(sentence, at) for at in (found.start, found.end - 1)):
            kept = max(found.groups, key=named.count)
            sentence.mark(found.start, found.end, "PLAIN")
            sentence.mark(found.start, found.start + 1, f"PLACE:{kept}")
            sentence.guess("meaning", "destinations", typed=found.typed, name=atlas.destinations[kept].name.vi)


def _refused_as_sites(sentence: Sentence, going: Collection[str], atlas: Atlas) -> list[str]:
    """Who has seen Hạ Long Bay has seen Hạ Long, unless the trip names that town."""
    towns = atlas.town_ids(id for id in going if not atlas.destinations[id].is_region)
    return [
        id
        for at, term in sentence.each("SITE")
        for kind, _, id in (entry.symbol.partition(":") for entry in term.phrases)
        if kind == "PLACE" and not atlas.destinations[id].town_ids & towns and is_negated(sentence, at)
    ]


def _open_stop(sentence: Sentence, stops: dict[int, str], atlas: Atlas) -> tuple[int, ...]:
    """Where the text goes on to a landscape that its towns lack: "then 4 days on a beach", "rồi đi đâu đó có núi"."""
    known_for = {theme for id in atlas.town_ids(stops.values()) for theme in atlas.towns[id].known_for}
    for cue in cues_in(sentence, "sequence"):
        if cue.kind == "OPEN" and stops:
            return (cue.start,)
        rest = range(cue.end, sentence.clause(cue.start).stop)
        kinds = {sentence.kind(at) for at in rest}
        is_a_stay = cues_in(sentence, "anywhere", rest) or kinds & {"DAY", "NIGHT", "WEEK", "FEW_DAYS"}
        if is_a_stay and any(at < cue.start for at in stops) and not kinds & {"PLACE", "SITE", "NOT"}:
            for found in sentence.find(_A_LANDSCAPE):
                if found.start in rest and sentence.terms[found.start].value not in known_for:
                    return cue.end, found.start  # so that a length is its own on either side
    return ()


def _goes_on_to_a_beach(sentence: Sentence, stops: dict[int, str]) -> bool:
    """As in "then a quiet beach" and "rồi ra biển", with no name for it."""
    for cue in cues_in(sentence, "sequence"):
        rest = sentence.terms[cue.end : sentence.clause(cue.start).stop]
        is_named = any(term.kind in ("PLACE", "SITE", "NOT") for term in rest)
        is_next = cue.text != "plus" and any(at < cue.start for at in stops)
        if is_next and not is_named and any(term.symbol == "LIKE:beach" for term in rest):
            return True
    return False


def _sites_as_stops(sentence: Sentence, towns: set[str], atlas: Atlas) -> dict[int, str]:
    """In a list of towns, Lan Hạ Bay stands for Cát Bà too."""
    return {
        at: id
        for at, term in sentence.each("SITE")
        for kind, _, id in (entry.symbol.partition(":") for entry in term.phrases)
        if kind == "PLACE" and atlas.destinations[id].base.id not in towns and not is_negated(sentence, at)
    }


def _means_the_place(sentence: Sentence, at: int, visited: set[str], atlas: Atlas) -> bool:
    """Tam Cốc is a site of a trip to Ninh Bình, and the destination of a trip to nowhere else."""
    term, place = sentence.terms[at], atlas.destinations[sentence.terms[at].value]
    if not _sites(term) or _cue(sentence, at) == "FROM":
        return True
    is_own_name = squeeze(place.name.vi) in term.phrases[0].key
    return is_own_name and place.base.id not in visited and not is_negated(sentence, at)


def _settle_site(sentence: Sentence, at: int, visited: set[str], atlas: Atlas) -> None:
    term, sites = sentence.terms[at], name_index_of(atlas).sites
    options = [(entry, sites[entry.symbol.partition(":")[2]]) for entry in _sites(term)]
    local = [option for option in options if option[1].town_id in visited]
    elsewhere = [
        (entry, site)
        for entry, site in options
        if entry.symbol.startswith("SITE")
        and _is_surely_a_name(term, entry, sentence.language, _is_near(site.town_id, visited, atlas))
    ]
    if local and local[0][0].doubtful and _is_everyday(term, sentence.language) and not term.capitalised:
        local = local if term.accented and sentence.kind(at - 1) != "WANT" else []
    if len(visited) > _FEW_TOWNS and not term.capitalised:
        local = [option for option in local if option[0].symbol.startswith("SITE")]  # "night market" is then a kind
    if term.typed.lower() in _A_CRUISE and {"SPAN", "NIGHT"} & set(map(sentence.kind, range(at - 2, at + 3))):
        local = [option for option in options if option[1].town_id in visited]  # few bays have nights on board
    if not (fitting := local or elsewhere):
        sentence.mark(at, at + 1, "PLAIN")
        return
    site = fitting[0][1]
    sentence.mark(at, at + 1, f"SITE:{site.id}")
    if term.mended or len({other.id for entry, other in fitting if entry.doubtful == fitting[0][0].doubtful}) > 1:
        name = f"{site.names[0]} ({atlas.towns[site.town_id].name.vi})"
        sentence.guess("spelling" if term.mended else "meaning", "must_visit_site_ids", typed=term.typed, name=name)


def _is_surely_a_name(term: Term, entry: Phrase, language: Language | None, near: bool) -> bool:
    """Away from the trip, a short name without accents or capitals is more likely two ordinary words."""
    if term.capitalised or (not entry.doubtful and (term.accented or len(entry.breaks) > 2)):
        return near or not entry.doubtful
    return near and not _is_everyday(term, language)


def _is_everyday(term: Term, language: Language | None) -> bool:
    return all(vocabulary.is_ordinary(word, language or Language.VI) for word in term.words)


def _is_near(town_id: str, visited: set[str], atlas: Atlas) -> bool:
    location = atlas.towns[town_id].location
    return not visited or any(atlas.towns[id].location.km_to(location) < _DAY_TRIP_KM for id in visited)


def _origin(sentence: Sentence, places: dict[int, str], atlas: Atlas) -> str | None:
    # "Somewhere with a beach near Saigon" leaves the choice to us.
    is_an_outing = sentence.find(_A_LANDSCAPE) or not sentence.find(_SOMEWHERE_FOR)
    is_open = len(places) == 1 and is_an_outing and cues_in(sentence, "anywhere")
    leads = ("FROM", "near", "gan") if is_open else ("FROM",)
    for at, id in places.items():
        if _cue(sentence, at) in leads and not atlas.destinations[id].is_region:
            return id
    for found in sentence.find(
        r"(?:GROUP|SELF|PERSON|COUPLE) IN PLACE:\S+ (?=[,.] |WANT |GO |$)"
    ):  # "nhóm 8 người ở Hà Nội"
        if sentence.language is Language.VI and found.end - 1 in places and len(set(places.values())) > 1:
            return places[found.end - 1]
    for found in sentence.find(r"FROM (?:DAY )?\d+ / \d+ (?:/ \d+ )?IN PLACE:\S+ "):  # "khởi hành 20/11 tại Hà Nội"
        if len(sentence.terms[found.start].words) > 1 and found.end - 1 in places and len(set(places.values())) > 1:
            return places[found.end - 1]
    for found in sentence.find(r"\d+ PERSON PLACE:\S+ (?=[,.] |$)"):  # "Hạ Long cho 12 khách Sài Gòn"
        if "khách" in found.typed and found.end - 1 in places and min(places) < found.start:
            return places[found.end - 1]
    named = {at: term.value for at, term in sentence.each("PLACE")}
    for at, id in places.items():
        if at > min(named) and list(named.values()).count(id) == 1 and _is_home(sentence, at):
            return id
    flies_on = sentence.language is Language.VI and any(cue.kind == "FLY_TO" for cue in cues_in(sentence, "ends"))
    goes_on = any(sentence.each("ELSEWHERE")) or (flies_on and len(set(named.values())) > 1)
    if not places or (len(set(places.values())) < 2 and not goes_on):
        return None
    first, id = next(iter(places.items()))
    if atlas.destinations[id].is_region:
        return None
    # "Mình ở Hà Nội, muốn đi Sa Pa" and "HN đi Sa Pa", but not "ở Huế 2 ngày rồi đi Hội An" or "A to B to C".
    before, after = _cue(sentence, first), sentence.kind(first + 1)
    if after[0].isdigit() or after in ("for", "AND", "ALREADY"):
        return None
    leaves = after in ("GO", "TO", "bay", "PLAIN", "RETURN") and first + 2 in places and len(places) == 2
    opens = (
        sentence.kind(first - 1) == "IN"
        and (sentence.kind(first - 2) in (".", "GROUP") or sentence.typed(first + 1, first + 4) == ", muốn đi")
        and sentence.language is Language.VI
    )
    if before == "STAYING" or opens:
        return id
    if not leaves or before in ("GO", "TO") or (after == "TO" and sentence.find(_A_WEEK_OR_MORE)):
        return None  # "Hanoi to Saigon in two weeks" is a tour of both
    name = atlas.destinations[id].name.vi
    sentence.guess("origin", "origin", name=name)
    return id


def _is_home(sentence: Sentence, at: int) -> bool:
    """As in "bay về Sài Gòn lúc 20h", but not in "bay về Sài Gòn chơi 2 ngày"."""
    lead = at - 1 - (sentence.kind(at - 1) in ("TO", "GO"))
    words = {word.bare for word in sentence.terms[lead].words}
    stays_on = any(sentence.kind(each) in ("GO", "SPAN") for each in range(at, sentence.clause(at).stop))
    is_counted = any(found.start > at for found in sentence.find(r"(?<!h )(?<!: )\d+ (?:DAY|NIGHT) (?!\d)"))
    is_a_ride = bool(words & {"bay", "home"}) or is_a_timed_ride(sentence, at)
    is_a_ride = is_a_ride or any(found.start == at + 1 for found in sentence.find(r"(?:truoc|by|before) \d+ "))
    is_a_ride = is_a_ride or (sentence.kind(lead - 1) == "WEEKDAY" and sentence.kind(at + 1) in CLAUSE_ENDS)
    return sentence.kind(lead) == "RETURN" and is_a_ride and not (stays_on or is_counted)


def _cue(sentence: Sentence, at: int) -> str:
    """The word that leads up to a name, past such as "TP." and "the"."""
    for back in range(at - 1, at - 5, -1):
        kind = sentence.kind(back)
        if kind == "PERSON" and back == at - 1 and sentence.kind(back - 1) in ("SELF", "la"):
            return "FROM"  # "mình người Huế"
        if kind == "FROM" or not (kind in _FILLERS or (kind == "." and sentence.kind(back - 1) == "TITLE")):
            return kind
    return ""


def is_refused(sentence: Sentence, at: int) -> bool:
    if is_done(sentence, at):
        return True
    while sentence.kind(at - 1) in ("AND", "OR", "+") and sentence.kind(at - 2) in ("PLACE", "SITE"):
        if sentence.kind(at + 1) == "NOT_THAT" or sentence.terms[at - 1].words[0].bare not in _LIKEWISE:
            break
        at -= 2  # "skip Huế and Hội An"
    if sentence.typed(at - 1, at).lower() in ("like", "as", "như") and sentence.kind(at - 2) != "NOT":
        return is_negated(sentence, at - 2)  # "no party towns like Nha Trang"
    pairs = ((back, (sentence.kind(back - 1), sentence.kind(back))) for back in range(at - 1, at - 8, -1))
    lead = next((back for back, pair in pairs if pair[1] not in _BEFORE_A_NAME and pair not in _AFTER_A_VERB), at)
    return sentence.kind(lead) in ("NOT", "DONE") or sentence.kind(at + 1) == "NOT_THAT"


def _only_locates(sentence: Sentence, at: int, place: Destination, named: Iterable[Destination], atlas: Atlas) -> bool:
    """As Lào Cai does in "Sa Pa, Lào Cai", and Vietnam does beside any of its towns."""
    towns = place.town_ids
    if place.is_region:
        return any(other.town_ids < towns for other in named)
    before = at - 1 - (sentence.kind(at - 1) == "TITLE")
    before -= sentence.kind(before) in (",", "IN")
    return sentence.kind(before) == "PLACE" and atlas.destinations[sentence.terms[before].value].town_ids < towns


def _sites(term: Term) -> list[Phrase]:
    found = [entry for entry in term.phrases if entry.symbol.startswith(("SITE", "LOCAL"))]
    return sorted(found, key=lambda entry: entry.doubtful)
