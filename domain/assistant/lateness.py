"""Reads "we're running an hour late" as a delay, from which the day is taken up again."""

from datetime import timedelta

from domain.assistant.answers.schedule import span_of
from domain.assistant.context import TripContext, TurnContext
from domain.assistant.edits import Unclear
from domain.assistant.nlu.delays import minutes_in, says_late
from domain.itinerary.times import keeps_its_time
from domain.trips.proposals.running_late import Delay


def is_late(context: TurnContext) -> bool:
    """Who also says what to drop or move gets just that."""
    return says_late(context.said) and set(context.said.values("CHANGE")) <= {"catch_up"}


def delay_meant(context: TurnContext, trip: TripContext) -> Delay:
    """The traveller is where the plan had them that long ago, so what was due since then is still to come."""
    say, now = context.say, context.now
    if not (day := trip.on(now.date())) or context.day not in (None, day.date):
        raise Unclear(say("late_only_today", **span_of(say, trip)), asks=False)
    if not (minutes := minutes_in(context.said)):
        raise Unclear(say("how_late"))
    lag = timedelta(minutes=minutes)
    for stop in day.stops:
        halfway = stop.starts_at + (stop.ends_at - stop.starts_at) / 2
        if stop.starts_at > now or (halfway > now - lag and not keeps_its_time(stop)):
            setting_off = stop.starts_at - timedelta(minutes=stop.leg.minutes if stop.leg else 0)
            return Delay(max(now, min(setting_off, now) + lag), day.date, next_stop_key=stop.key)
    raise Unclear(say("today_is_over"), asks=False)
