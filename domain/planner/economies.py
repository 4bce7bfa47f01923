"""Keeps a plan within its `total_budget`: by cheaper beds and transport first, and by fewer sights last."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from domain.errors import ErrorCode, Refusal
from domain.itinerary.budget import overspend, with_budget
from domain.itinerary.context import PlanContext, Services, context_of, request_of
from domain.itinerary.fares import may_take_cheap_rides
from domain.itinerary.plan import Plan, seen_in
from domain.itinerary.pricing import budget_of
from domain.itinerary.stops import Meal, Transfer, Visit
from domain.itinerary.times import is_cruise
from domain.itinerary.totals import assemble
from domain.money import Money, total_of
from domain.requests.model import BudgetLevel, Economies, TripRequest
from domain.travel.prices import meal_price

Run = Callable[[TripRequest], Awaitable[Plan]]
TRIES = 2  # at a ceiling on tickets and meals, since other sights bring other rides


async def plan_within_budget(
    run: Run, services: Services, request: TripRequest, previous: Plan | None, *, is_partial: bool
) -> Plan:
    """A replan keeps the earlier plan's economies, unless it is of the whole trip and for another request."""
    if not request.total_budget:
        return await run(request)
    earlier = previous.request if previous else None
    if previous and earlier and (is_partial or _is_same_request(request, earlier)):
        plan = await run(replace(request, economies=earlier.economies))
        accepted = max(Decimal(0), overspend(previous))
        if overspend(plan) > accepted:
            plan = _Search(run, await context_of(services, plan)).repriced(plan)
        if overspend(plan) > accepted and not is_partial and plan.reservations == previous.reservations:
            # Nothing called for a change, and a better plan that passes the ceiling is none.
            return await assemble(await context_of(services, previous), previous.days, previous, previous.left_out)
        return plan
    plan = await run(request)
    if overspend(plan) <= 0:
        return plan
    plan = await _Search(run, await context_of(services, plan)).within_budget(plan)
    was_over = previous and earlier and earlier.total_budget == request.total_budget and overspend(previous) > 0
    _check(plan, is_firm=request.is_budget_firm and not was_over)
    return plan


@dataclass(frozen=True)
class _Search:
    run: Run
    context: PlanContext

    async def within_budget(self, plan: Plan) -> Plan:
        """The first plan that fits, or else the cheapest. That one does not depend on the sum, so its total will do."""
        plan, asked = self.repriced(plan), request_of(plan)
        could_go_slower = any(isinstance(stop, Transfer) or is_cruise(stop) for stop in plan.stops)
        if overspend(plan) > 0 and could_go_slower and asked.transfer_level is not BudgetLevel.LOW:
            slower = await self._with(asked, replace(asked.economies, on_transfers=True))
            plan = min(plan, self.repriced(slower), key=overspend) if slower else plan
        if overspend(plan) <= 0:
            return plan
        cheaper = await self._spending_less(plan)
        is_over_anyway = overspend(cheaper) > 0 and not asked.is_budget_firm
        return await self._with_headlines(cheaper, plan) if is_over_anyway else cheaper

    def repriced(self, plan: Plan) -> Plan:
        """With the fewest economies that need no new plan, or all of them if it still does not fit."""
        request = request_of(plan)
        for economies in _cheaper_beds_and_rides(request):
            cheaper = replace(plan, request=replace(request, economies=economies))
            cheaper = with_budget(cheaper, budget_of(cheaper, self.context.atlas, self.context.sites))
            plan = min(plan, cheaper, key=overspend)
            if overspend(plan) <= 0:
                break
        return plan

    async def _spending_less(self, plan: Plan) -> Plan:
        """The cheapest plan comes first, so that every sum below its total is refused and every other one plans."""
        least, tried = self._least_spending(plan), plan
        cheapest = min(plan, await self._spending(plan, least) or plan, key=overspend)
        for attempt in range(TRIES if overspend(cheapest) < 0 else 0):
            allowance = self._spent(tried) - overspend(tried) * (1 + attempt)
            if allowance <= least or not (fewer := await self._spending(plan, allowance)):
                break
            if overspend(tried := fewer) <= 0:
                return tried
        return cheapest

    async def _with_headlines(self, cheapest: Plan, full: Plan) -> Plan:
        """A sum that is passed either way is no reason to miss a town's headline sight. `max_cost` still is."""
        ceiling, sites, seen = request_of(full).max_cost, self.context.sites, seen_in(cheapest.stops)
        headlines = [stop for day in full.days for stop in day.visits if sites[stop.site_id].essential_rank == 1]
        if all(stop.site_id in seen for stop in headlines):
            return cheapest
        allowance = least = self._least_spending(full)
        for price in sorted(self._ticket(stop) for stop in headlines if not self._is_kept(stop)):
            if not ceiling or allowance + price <= ceiling.to(self._currency).amount:
                allowance += price
        fuller = await self._spending(full, allowance) if allowance > least else None
        gained = fuller and any(
            stop.site_id not in seen and stop.site_id in seen_in(fuller.stops) for stop in headlines
        )
        return fuller if fuller and gained else cheapest

    @property
    def _currency(self) -> str:
        return self.context.destinations[0].base.currency

    def _is_kept(self, visit: Visit) -> bool:
        return visit.locked or visit.chosen or self.context.is_must(visit)

    def _ticket(self, visit: Visit) -> Decimal:
        price = visit.cost or self.context.likely_ticket(self.context.sites[visit.site_id], self._currency)
        return total_of([price], self._currency).amount

    def _spent(self, plan: Plan) -> Decimal:
        """On tickets and meals, with the estimates for outings that its `cost` leaves out."""
        unlisted = (visit for day in plan.days for visit in day.visits if not (visit.cost or is_cruise(visit)))
        return total_of([plan.cost], self._currency).amount + sum(map(self._ticket, unlisted))

    def _least_spending(self, plan: Plan) -> Decimal:
        """The cheapest meals, and whatever the traveller insists on."""
        currency = self._currency
        meal, costs = meal_price(1, currency).times(self.context.request.people), list[Money | None]()
        for stop in plan.stops:
            if isinstance(stop, Meal):
                costs.append(stop.cost if stop.locked or stop.chosen else meal)
            elif isinstance(stop, Visit):
                ticket = Money(self._ticket(stop), currency) if self._is_kept(stop) else None
                costs += [ticket, meal.times(len(stop.included_meals))]
        return total_of(costs, currency).amount

    async def _spending(self, plan: Plan, amount: Decimal) -> Plan | None:
        request, currency = request_of(plan), self._currency
        amount = min(amount, request.max_cost.to(currency).amount) if request.max_cost else amount
        cheaper = await self._with(request, replace(request.economies, spending=Money(amount, currency)))
        return cheaper and (self.repriced(cheaper) if overspend(cheaper) > 0 else cheaper)

    async def _with(self, request: TripRequest, economies: Economies) -> Plan | None:
        try:
            return await self.run(replace(request, economies=economies))
        except Refusal as refusal:
            if refusal.code is not ErrorCode.INFEASIBLE:
                raise
            return None


def _cheaper_beds_and_rides(request: TripRequest) -> Iterator[Economies]:
    economies, levels = request.economies, list(BudgetLevel)
    for level in reversed(levels[: levels.index(request.bed_level)]):
        yield (economies := replace(economies, beds=level))
    if may_take_cheap_rides(request):
        yield replace(economies, on_rides=True)


def _is_same_request(request: TripRequest, earlier: TripRequest) -> bool:
    return replace(request, text=earlier.text, notices=earlier.notices, economies=earlier.economies) == earlier


def _check(plan: Plan, *, is_firm: bool) -> None:
    request = request_of(plan)
    if is_firm and plan.budget and request.total_budget and overspend(plan) > 0:
        least = _rounded_up(plan.budget.total, request.total_budget.currency)
        raise Refusal(ErrorCode.INFEASIBLE, "budget_too_low", "totalBudget", least=least)
    if plan.cost and request.max_cost and not request.spending_limit and _passes(plan.cost, request.max_cost):
        raise Refusal(ErrorCode.INFEASIBLE, "limit_below_essentials", "maxCost")


def _passes(cost: Money, ceiling: Money) -> bool:
    return cost.amount > ceiling.to(cost.currency).amount


def _rounded_up(total: Money, currency: str) -> Money:
    """A whole amount of the currency that covers the total."""
    least = Money(Decimal(ceil(total.to(currency).amount)), currency)
    return replace(least, amount=least.amount + 1) if _passes(total, least) else least
