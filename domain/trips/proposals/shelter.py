"""Mends one wet day. Each step is tried on a copy of the board, and taken only if it leaves the trip sound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from domain.catalog.site import BestTime
from domain.itinerary.diff import ChangeKind, diff
from domain.itinerary.edits.insertion import days_near, sound_insertions
from domain.itinerary.edits.meals import mend_meals
from domain.itinerary.edits.removal import without
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.notices import meals_in
from domain.itinerary.order import keeps_its_time
from domain.itinerary.plan import Day, Plan
from domain.itinerary.rules import cautions, travel_minutes
from domain.itinerary.stops import Meal, Rest, Visit
from domain.itinerary.times import on_date, span
from domain.trips.proposals.rain import Rain, is_indoors
from domain.trips.proposals.stand_ins import add_stand_in

DETOUR_MINUTES = 60  # the most that one step may add to the trip's travel
LANDMARK = 4  # from this prominence, a visit is worth changing a dry day for
SMALLEST_GAP = 45
MOST_DAYS_TRIED = 4
SAME_BASE_KM = 30
PER_DAY_TOUCHED, PER_STOP_MOVED, PER_STOP_RETIMED, PER_WORTH_LOST = 30, 15, 5, 20  # in minutes of travel


@dataclass
class Shelter:
    draft: WorkingCopy
    plan: Plan
    rain: Rain
    now: int

    def mend(self, index: int) -> None:
        """A dry day is changed only for a landmark, or for a visit that no indoor site can replace."""
        before = self.draft
        for visit in self._each_exposed(index):
            if self._is_landmark(visit):
                self._save(index, visit)
            else:
                self._take_best(trial for trial in self._trades(index, visit, 0) if self._spares(trial, index))
        self._swap(index, [visit for visit in self._exposed(index) if not self.draft.context.is_must(visit)])
        for visit in self._each_exposed(index):
            self._take_best(trial for count in (0, 1) for trial in self._trades(index, visit, count))
        self._bring_back(index)
        was = before.days[index].visits
        self._fill(index, _minutes(was) - _minutes(self.draft.days[index].visits), len(was) + 1)
        for changed, day in enumerate(before.days):
            if day != self.draft.days[changed]:
                self._close_gaps(changed)

    def _save(self, index: int, visit: Visit) -> None:
        if not self._take_best(trial for count in (0, 1) for trial in self._trades(index, visit, count)):
            any(self._take_best(self._displacements(index, visit, count)) for count in (1, 2, 3))

    def _trades(self, index: int, visit: Visit, count: int) -> Iterator[WorkingCopy]:
        """To dry hours of any day, in exchange for that many indoor visits."""
        for other in self._days_for(index, visit):
            indoors = [one for one in self._movable(other) if not self.rain.sites[one.site_id].is_outdoor]
            for partners in combinations(indoors, count):
                trial = self.draft.copy()
                has_room = self._took_out(trial, [visit, *partners]) and self._put_in(trial, other, visit)
                if has_room and all(self._put_in(trial, index, partner) for partner in partners):
                    yield trial

    def _displacements(self, index: int, visit: Visit, count: int) -> Iterator[WorkingCopy]:
        """In the place of that many visits, which are together worth less."""
        context, prominence = self.draft.context, self.rain.sites[visit.site_id].prominence
        is_must = context.is_must(visit)
        for other in self._days_for(index, visit):
            lesser = [one for one in self._movable(other) if other != index and not context.is_must(one)]
            lesser = [one for one in lesser if self.rain.sites[one.site_id].prominence < (5 if is_must else prominence)]
            for gone in combinations(lesser, count):
                trial = self.draft.copy()
                is_worth_it = is_must or sum(map(context.worth_of, gone)) < context.worth_of(visit)
                if is_worth_it and self._took_out(trial, [visit, *gone]) and self._put_in(trial, other, visit):
                    trial.dropped += [(one, "MADE_WAY") for one in gone]
                    yield trial

    def _swap(self, index: int, visits: list[Visit]) -> None:
        """For indoor sites. Where there are too few of those, the best of the visits stay."""
        before = self.draft
        for kept in range(len(visits)):
            self.draft, gone = before.copy(), visits[kept:]
            if self._took_out(self.draft, gone):
                self._mend_meals(before, self.draft)
                count = len(self.draft.days[index].visits)
                self._bring_back(index)
                added = _minutes(self.draft.days[index].visits) - _minutes(before.days[index].visits) + _minutes(gone)
                self._fill(index, max(_minutes(gone), SMALLEST_GAP) - added, count + len(gone) + 1)
                if 2 * (len(self.draft.days[index].visits) - count) >= len(gone) and self._is_sound(before, self.draft):
                    self.draft.dropped += [(visit, "RAINED_OFF") for visit in gone]
                    return
        self.draft = before

    def _bring_back(self, index: int) -> None:
        """Visits that had to go: to the wet day if they stay dry there, or where they disturb nothing."""
        gone = [stop for stop, _ in self.draft.dropped if isinstance(stop, Visit)]
        for visit in sorted(gone, key=self.draft.context.worth_of, reverse=True):
            rest = replace(self.draft, dropped=[entry for entry in self.draft.dropped if entry[0] != visit])
            trials = ((rest.copy(), other) for other in self._days_for(index, visit))
            self._take_best(t for t, other in trials if self._put_in(t, other, visit) and self._spares(t, index))

    def _fill(self, index: int, minutes: int, most_visits: int) -> None:
        while minutes >= SMALLEST_GAP and len(self.draft.days[index].visits) < most_visits:
            trial = self.draft.copy()
            taken = add_stand_in(trial, index, self.plan, is_indoors, minutes + 60, self.now)
            self._mend_meals(self.draft, trial)
            if not taken or not self._is_sound(self.draft, trial):
                return
            self.draft, minutes = trial, minutes - taken

    def _close_gaps(self, index: int) -> None:
        """A short wait is no reason to change a stop's time."""
        for key in [stop.key for stop in self.draft.days[index].stops]:
            order, trial = self.draft.order(index), self.draft.copy()
            stop = next((stop for stop in order.stops if stop.key == key and not keeps_its_time(stop)), None)
            if isinstance(stop, Visit):
                site = self.rain.sites[stop.site_id]
                if stop.included_meals or site.best_time in (BestTime.SUNSET, BestTime.AFTERNOON):
                    continue
            if isinstance(stop, Visit | Meal) and trial.settles(
                index, replace(order, loose=frozenset({key}), closes_gaps=False)
            ):
                is_earlier = span(trial.find(key)[1])[0] <= span(stop)[0] - SMALLEST_GAP
                self.draft = trial if is_earlier and self._is_sound(self.draft, trial) else self.draft

    def _take_best(self, trials: Iterable[WorkingCopy]) -> bool:
        """Seating the meals is the slow part, so it is done only for those trials that might be taken."""
        for trial in sorted(trials, key=self._upheaval):
            self._mend_meals(self.draft, trial)
            if self._detour(trial) <= DETOUR_MINUTES and self._is_sound(self.draft, trial):
                self.draft = trial
                return True
        return False

    def _detour(self, trial: WorkingCopy) -> int:
        return sum(map(travel_minutes, trial.days)) - sum(map(travel_minutes, self.draft.days))

    def _upheaval(self, trial: WorkingCopy) -> float:
        """Counted from the plan as it was, so that a day which is touched already is the cheaper one to touch."""
        pairs = [(was, day) for was, day in zip(self.plan.days, trial.days, strict=True) if was.stops != day.stops]
        changes = diff([was for was, _ in pairs], [day for _, day in pairs])
        moves = sum(PER_STOP_RETIMED if change.kind is ChangeKind.RETIMED else PER_STOP_MOVED for change in changes)
        lost = sum(trial.context.worth_of(stop) for stop, _ in trial.dropped if isinstance(stop, Visit))
        return self._detour(trial) + PER_DAY_TOUCHED * len(pairs) + moves + PER_WORTH_LOST * lost

    def _spares(self, trial: WorkingCopy, index: int) -> bool:
        """Whether the visits and meals of all other days keep their times."""
        pairs = enumerate(zip(self.draft.days, trial.days, strict=True))
        return all(_times(was) <= _times(day) for other, (was, day) in pairs if other != index and was is not day)

    def _is_sound(self, before: WorkingCopy, after: WorkingCopy) -> bool:
        """Nothing more is wet or unwise, no meal is lost, and the past is as it was."""
        return all(
            {visit.key for visit in self.rain.spoilt(day)} <= {visit.key for visit in self.rain.spoilt(was)}
            and set(cautions(before.context, day)) <= set(cautions(before.context, was))
            and meals_in(was) <= meals_in(day)
            and [s for s in was.stops if span(s)[0] < self.now] == [s for s in day.stops if span(s)[0] < self.now]
            for was, day in zip(before.days, after.days, strict=True)
            if was != day
        )

    def _mend_meals(self, before: WorkingCopy, trial: WorkingCopy) -> None:
        for index, was in enumerate(before.days):
            if was != trial.days[index]:
                mend_meals(trial, index, was)

    def _took_out(self, draft: WorkingCopy, visits: Sequence[Visit]) -> bool:
        """The others keep their hours, or they might slide into the rain."""
        for index, stop in [draft.find(visit.key) for visit in visits]:
            order = without(draft.context, draft.days[index], draft.order(index), stop)
            if not draft.settles(index, replace(order, closes_gaps=False)):
                return False
        return True

    def _put_in(self, draft: WorkingCopy, index: int, visit: Visit) -> bool:
        visit = replace(on_date(visit, draft.days[index].date), included_meals=())
        for fit in sound_insertions(draft, visit, index, replace(draft.order(index), closes_gaps=False)):
            placed = next(other for other in fit.day.visits if other.key == visit.key)
            if not self.rain.spoils(fit.day, placed) and span(placed)[0] >= self.now:
                return draft.settles(index, fit.order)
        return False

    def _is_landmark(self, visit: Visit) -> bool:
        return self.draft.context.is_must(visit) or self.rain.sites[visit.site_id].prominence >= LANDMARK

    def _each_exposed(self, index: int) -> Iterator[Visit]:
        """But for those that an earlier one's move has got out of the rain."""
        for key in [visit.key for visit in self._exposed(index)]:
            yield from (visit for visit in self._exposed(index) if visit.key == key)

    def _exposed(self, index: int) -> list[Visit]:
        """The best first."""
        wet = [visit for visit in self._movable(index) if self.rain.spoils(self.draft.days[index], visit)]
        return sorted(wet, key=self.draft.context.worth_of, reverse=True)

    def _movable(self, index: int) -> list[Visit]:
        return [v for v in self.draft.days[index].visits if not keeps_its_time(v) and span(v)[0] >= self.now]

    def _days_for(self, index: int, visit: Visit) -> list[int]:
        """Those that are spent in the same area, and are not wet from end to end."""
        days, is_outdoor = self.draft.days, self.rain.sites[visit.site_id].is_outdoor
        reach = _km(days[index], visit) + SAME_BASE_KM
        near = (k for k, day in enumerate(days) if _km(day, visit) <= reach)
        dry = [k for k in near if not (is_outdoor and self.rain.never_stops(days[k]))]
        others = days_near(self.draft, visit, (k for k in dry if k != index))[:MOST_DAYS_TRIED]
        return [index, *others] if index in dry else others


def _km(day: Day, visit: Visit) -> float:
    return min((base.km_to(visit.location) for base in (day.start, day.end) if base and visit.location), default=0)


def _times(day: Day) -> set[tuple[str, tuple[int, int]]]:
    return {(stop.key, span(stop)) for stop in day.stops if not isinstance(stop, Rest)}


def _minutes(visits: Sequence[Visit]) -> int:
    return sum(visit.minutes for visit in visits)
