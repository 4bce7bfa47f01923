"""Turns "bỏ chùa Trấn Quốc" or "make tomorrow more relaxed" into a proposal. The trip itself never changes here."""

from collections.abc import Sequence

from domain.assistant.answers.schedule import line_of, span_of
from domain.assistant.context import TripContext, TurnContext
from domain.assistant.edits import Unclear, edits_meant
from domain.assistant.lateness import delay_meant, is_late
from domain.assistant.nlu.references import time_meant
from domain.assistant.replies import Action, Reply
from domain.assistant.wording import bullet_list, paragraphs
from domain.errors import Refusal
from domain.itinerary.diff import ChangeKind, diff, is_unchanged
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.edits.model import Edit
from domain.itinerary.plan import Plan
from domain.itinerary.stops import Meal, Rest, Visit
from domain.trips.access import lock_trip
from domain.trips.model import Role
from domain.trips.proposals.model import ProposalCause
from domain.trips.proposals.propose import NewProposal, file_proposal
from domain.trips.proposals.running_late import replan_for_delay

_PLACES_A_STOP = (ChangeKind.ADDED, ChangeKind.MOVED)


def wants_a_change(context: TurnContext) -> bool:
    """ "Can I add a bag?" and "will the weather be too much?" are questions."""
    said = context.said
    if context.trip and is_late(context):
        return True
    if not context.trip or not said.has("CHANGE"):
        return False
    verbs = [m for m in said.each("CHANGE") if not said.before(m, "NOT") or m.value in ("lighten", "later")]
    verbs = [mark for mark in verbs if mark.value != "catch_up"]
    if any(mark.value in ("lighten", "fill", "later") for mark in verbs):
        return not said.has("BOOKED") and not said.values("TOPIC").count("weather")
    is_of_a_stop = said.has("SITE", "MEAL", "WISH", "NTH") or (context.state.site and said.has("THERE"))
    is_an_order = verbs and verbs[0].start < 3 and not said.has("ASK", "BOOKED", "TOPIC", "NEXT_TRIP", "REGION")
    asks_about_it = {"price", "hours", "route", "overview", "policy", "nearby"} & set(said.values("TOPIC"))
    return bool(verbs and ((is_of_a_stop and not asks_about_it) or is_an_order))


async def propose_change(context: TurnContext) -> Reply:
    trip, say = context.trip, context.say
    assert trip
    if not trip.is_insider:
        return Reply(text=say("viewer_cannot_change"), action=Action.ACKNOWLEDGE)
    if context.day and not trip.on(context.day):
        text = say("outside_trip", date=say.day(context.day), **span_of(say, trip))
        return Reply(text=f"{text} {say('which_day')}", action=Action.REQUEST_INFORMATION)
    try:
        suggestion = await _suggestion(context, trip)
        async with context.services.uow.transaction(trip.saved.id) as repos:
            locked = await lock_trip(repos, trip.caller, trip.saved.id, Role.EDITOR)
            _, proposal = await file_proposal(repos, locked, suggestion, trip.caller)
    except Unclear as unclear:
        return Reply(text=unclear.text, action=Action.REQUEST_INFORMATION if unclear.asks else Action.ACKNOWLEDGE)
    except Refusal as refusal:
        return Reply(text=say("cannot_change", cause=refusal.message), action=Action.ACKNOWLEDGE)
    plan = suggestion.plan
    notices = tuple(notice for notice in plan.notices if notice not in trip.plan.notices)
    text = paragraphs(bullet_list(say("proposal"), _told(context, trip.plan, plan)), say("apply_it"))
    return Reply(text=text, action=Action.PROPOSE_CHANGE, proposal_id=proposal.id, notices=notices)


def about_the_proposal(context: TurnContext) -> Reply | None:
    """A "yes" or a "no" to the last reply's proposal. Even a "yes" changes nothing."""
    said, id = context.said, context.before.proposal_id
    if not id or said.rest("APPLY", "NO") or said.has("ASK", "DATE", "SITE", "PLACE"):
        return None
    if said.has("NO", "NOT"):
        return Reply(text=context.say("left_as_is"), action=Action.ACKNOWLEDGE)
    if said.has("YES", "APPLY"):
        return Reply(text=context.say("apply_it_yourself"), action=Action.ACKNOWLEDGE, proposal_id=id)
    return None


async def _suggestion(context: TurnContext, trip: TripContext) -> NewProposal:
    if not is_late(context):
        plan = await _first_that_works(context, trip.plan, await edits_meant(context, trip))
        return NewProposal(plan, ProposalCause.EDITS, trip.saved.version, (context.day,) if context.day else ())
    plan = await replan_for_delay(context.services.planner, trip.plan, delay_meant(context, trip))
    if is_unchanged(trip.plan.days, plan.days):
        raise Unclear(context.say("still_fits"), asks=False)
    return NewProposal(plan, ProposalCause.RUNNING_LATE, trip.saved.version, (context.now.date(),))


async def _first_that_works(context: TurnContext, plan: Plan, options: Sequence[Sequence[Edit]]) -> Plan:
    refusals = []
    for edits in options:
        try:
            new = await apply_edits(context.services.planner, plan, edits)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        placed = (each.after for each in diff(plan.days, new.days) if each.kind in _PLACES_A_STOP)
        if not any(isinstance(stop, Visit) and stop.starts_at < context.now for stop in placed):
            return new
    raise refusals[0] if len(refusals) == len(options) else Unclear(context.say("time_is_over"))


def _told(context: TurnContext, old: Plan, new: Plan) -> list[str]:
    say, lines, retimed = context.say, [], 0
    for change in diff(old.days, new.days):
        stop = change.after or change.before
        assert stop
        is_minor = isinstance(stop, Rest) or (isinstance(stop, Meal) and change.kind is ChangeKind.MOVED)
        is_delayed = change.kind is ChangeKind.RETIMED and not is_minor and is_late(context)
        if change.after and (is_delayed or stop.starts_at.time() == time_meant(context.said)):
            lines.append(say("change_moved", stop=line_of(say, stop), date=say.day(stop.starts_at.date())))
        elif change.kind in (ChangeKind.RETIMED, ChangeKind.UPDATED) or is_minor:
            retimed += 1
        else:
            words = line_of(say, stop) if change.after else stop.name
            lines.append(say(f"change_{change.kind}", stop=words, date=say.day(stop.starts_at.date())))
    for was, day in zip(old.days, new.days, strict=True):
        if "later" in context.said.values("CHANGE") and day.stops and day.stops[0].starts_at > was.stops[0].starts_at:
            lines.insert(0, say("change_start", date=say.day(day.date), time=day.stops[0].starts_at))
    return lines + [say("change_times")] * bool(retimed)
