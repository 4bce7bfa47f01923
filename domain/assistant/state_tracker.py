"""How a message changes the state."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from domain.assistant.nlu.classifier import Classifier
from domain.assistant.nlu.intents import ACCEPT, REJECT, chances_in
from domain.assistant.nlu.references import origin_given, origin_in, places_meant
from domain.assistant.nlu.utterance import Utterance
from domain.assistant.nlu.wishes import is_negated, merge_wishes
from domain.assistant.replies import Intent
from domain.assistant.state import DialogueState, Facet, Wish

LONGEST_REMARK = 12  # words
_NODS = ("ok", "okay", "oke", "alright", "vang", "da", "u")


def update_state(
    state: DialogueState, said: Utterance, intents: Collection[Intent], classifier: Classifier
) -> DialogueState:
    origin = _origin(state, said, intents)
    meant = [(mark, id) for mark, id in places_meant(said, state) if id != origin]
    state = replace(state, origin=origin or state.origin)
    if set(intents) - {Intent.INQUIRE, ACCEPT}:
        state = _with_wishes(state, said, intents)
    elif ACCEPT in intents and Intent.INQUIRE not in intents:
        state = replace(state, month=said.month or state.month, days=said.days or state.days)

    accepted, rejected = [], []
    for mark, id in meant:
        # Where several things are said, each place is judged by its own clause.
        chances = chances_in(said, classifier, said.clause(mark))
        only_asks = Intent.INQUIRE in intents and max(chances, key=chances.__getitem__) is Intent.INQUIRE
        if only_asks:
            continue
        is_refused = REJECT in intents and (ACCEPT not in intents or chances[REJECT] > chances[ACCEPT])
        if is_negated(said, mark) or (is_refused and (id in state.offered or chances[REJECT] > 0.5)):
            rejected.append(id)
        elif ACCEPT in intents:
            accepted.append(id)
    current = [state.place] if state.place else []
    if REJECT in intents and not rejected and _turns_it_down(said, intents):
        rejected = list(state.shortlist) if said.has("ALL") else current
    only_thanks = said.has("THANKS") and all(said.words[mark.start].bare in _NODS for mark in said.each("YES"))
    if ACCEPT in intents and not meant and not only_thanks:
        accepted = current

    spoken_of = accepted or [id for _, id in meant if id not in rejected]
    place = spoken_of[0] if spoken_of else None if state.place in rejected else state.place
    return replace(
        state,
        place=place,
        site=next(iter(said.values("SITE")), state.site if place == state.place and not spoken_of else None),
        accepted=_joined(state.accepted, accepted, without=rejected),
        rejected=_joined(state.rejected, rejected, without=set(accepted) - set(rejected)),
    )


def add_similar_interests(state: DialogueState, tags: Sequence[str]) -> DialogueState:
    """ "Somewhere like Hội An" wishes for what Hội An is best known for."""
    said_of = {wish.value for wish in state.wishes}
    alike = (Wish(Facet.INTEREST, tag) for tag in tags[:2] if tag not in said_of)
    return replace(state, wishes=(*state.wishes, *alike))


def _origin(state: DialogueState, said: Utterance, intents: Collection[Intent]) -> str | None:
    """In a question, "from Huế to Hội An" says nothing of where the traveller lives."""
    if set(intents) == {Intent.INQUIRE}:
        return None
    if mark := origin_in(said):
        return mark.value or None
    return origin_given(said, state)


def _turns_it_down(said: Utterance, intents: Collection[Intent]) -> bool:
    """ "Too touristy" refuses the place under discussion. "Not too touristy" only adds a wish."""
    if Intent.PROVIDE_PREFERENCE not in intents or said.has("NO", "THERE", "ALL") or not said.has("WISH"):
        return True
    return not any(is_negated(said, mark) for mark in said.each("WISH")) or said.bare.split()[0] in ("no", "khong")


def _with_wishes(state: DialogueState, said: Utterance, intents: Collection[Intent]) -> DialogueState:
    wishes = merge_wishes(state.wishes, said)
    remark = state.remark if set(state.wishes) <= set(wishes) else ""
    if Intent.PROVIDE_PREFERENCE in intents and said.has("LIKE", "SUGGEST") and not said.has("NOT", "NO"):
        start, unheeded = said.each("LIKE", "SUGGEST", "SOMEWHERE")[0].end, said.unheeded
        wished = [word for word in said.words[start:] if word in unheeded]
        remark = " ".join(word.typed for word in wished[:LONGEST_REMARK]) or remark
    return replace(state, wishes=wishes, remark=remark, month=said.month or state.month, days=said.days or state.days)


def _joined(earlier: Iterable[str], new: Iterable[str], without: Collection[str]) -> tuple[str, ...]:
    return tuple(id for id in dict.fromkeys((*earlier, *new)) if id not in without)
