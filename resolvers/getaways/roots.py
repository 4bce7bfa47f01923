from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.getaways import trips
from domain.getaways.getaways import required
from domain.trips.idempotency import key_for
from domain.trips.progress import Step
from resolvers.context import Info
from resolvers.guards.work import FIRST_PLAN, PLAN, READ, costs
from resolvers.trips.payloads import errors_of, planned_payload
from schema.basics import Node
from schema.getaways.getaway import Getaway
from schema.getaways.preview import GetawayPreview, PlanGetawayInput, PreviewGetawayInput, PreviewGetawayPayload
from schema.getaways.progress import Progress
from schema.getaways.recommendations import RecommendGetawaysInput, RecommendGetawaysPayload
from schema.trips.mutations import RecommendTripPayload


@strawberry.type
class GetawayMutation:
    @costs(PLAN)
    @strawberry.mutation(description="Ranks places for a weekend away. It needs no token, and saves no trip.")
    async def recommend_getaways(
        self, info: Info, input: Annotated[RecommendGetawaysInput, strawberry.argument(description="Your weekend.")]
    ) -> RecommendGetawaysPayload:
        services, caller = info.context.services, await info.context.trips.caller()
        try:
            key_for("recommendGetaways", caller, input.idempotency_key)
            async with services.trips.progress.reporting(caller, input.idempotency_key, input.language) as report:
                listing = await services.getaways.recommend(input.value(), refresh=bool(input.refresh), report=report)
        except Refusal as refusal:
            return RecommendGetawaysPayload(errors=errors_of(refusal))
        return RecommendGetawaysPayload.of(listing)

    @costs(PLAN)
    @strawberry.mutation(description="Plans a getaway and says whether it is worth it, without saving a trip.")
    async def preview_getaway(
        self, info: Info, input: Annotated[PreviewGetawayInput, strawberry.argument(description="Which getaway.")]
    ) -> PreviewGetawayPayload:
        services, caller = info.context.services, await info.context.trips.caller()
        entry = await services.getaways.entry(input.getaway_id)
        language = entry.wishes.language if entry else None
        try:
            key_for("previewGetaway", caller, input.idempotency_key)
            async with services.trips.progress.reporting(caller, input.idempotency_key, language) as report:
                entry = required(entry)
                preview = await services.getaways.preview(entry, refresh=bool(input.refresh), report=report)
        except Refusal as refusal:
            return PreviewGetawayPayload(errors=errors_of(refusal))
        return PreviewGetawayPayload(preview=GetawayPreview.of(preview, entry))

    @costs(FIRST_PLAN)
    @strawberry.mutation(
        description="Saves a getaway's plan as an ordinary trip. Without a token, a new guest owns it."
    )
    async def plan_getaway(
        self, info: Info, input: Annotated[PlanGetawayInput, strawberry.argument(description="Which getaway.")]
    ) -> RecommendTripPayload:
        services, caller = info.context.services, await info.context.trips.caller()
        choice, key = trips.GetawayChoice(input.getaway_id, input.preview_id, input.title), input.idempotency_key
        try:
            async with services.trips.progress.reporting(caller, key) as report:
                made = await trips.plan_getaway(services.getaways, services.trips.uow, caller, choice, key, report)
        except Refusal as refusal:
            return RecommendTripPayload(errors=errors_of(refusal))
        return planned_payload(info, made)


@strawberry.type
class GetawaySubscription:
    @costs(READ)
    @strawberry.subscription(
        description="The steps of your own long mutation, from the first, whether you subscribe before, during or "
        "after it. It ends after the step that is `done`. Needs a token."
    )
    async def progress(
        self,
        info: Info,
        idempotency_key: Annotated[str, strawberry.argument(description="The key that the mutation carries.")],
    ) -> AsyncGenerator[Progress]:
        caller = await info.context.trips.signed_in()
        return _steps(info.context.services.trips.progress.follow(caller, idempotency_key))


async def _steps(steps: AsyncGenerator[Step, None]) -> AsyncGenerator[Progress]:
    async with aclosing(steps):
        async for step in steps:
            yield Progress.of(step)


async def find_getaway_node(info: Info, id: strawberry.ID) -> Node | None:
    entry = await info.context.services.getaways.entry(id)
    return Getaway.of(entry) if entry else None
