from typing import Annotated

import strawberry

from domain.catalog import reviews
from domain.errors import Refusal
from resolvers.context import Info
from resolvers.guards.work import WRITE, costs
from resolvers.trips.payloads import errors_of
from schema.catalog.review import Review
from schema.catalog.review_mutations import (
    DeleteReviewInput,
    DeleteReviewPayload,
    EditReviewInput,
    ReviewPayload,
    WriteReviewInput,
)


@strawberry.type
class CatalogMutation:
    @costs(WRITE)
    @strawberry.mutation(description="Reviews a site. It needs your own token, and each person has one review a site.")
    async def write_review(
        self, info: Info, input: Annotated[WriteReviewInput, strawberry.argument(description="The review.")]
    ) -> ReviewPayload:
        services = info.context.catalog.services
        try:
            user_id = await info.context.trips.user_id()
            review = await reviews.write_review(
                services.reviews, services.catalog, user_id, input.site_id, input.value()
            )
        except Refusal as refusal:
            return ReviewPayload(errors=errors_of(refusal))
        info.context.refresh()
        return ReviewPayload(review=Review.of(review))

    @costs(WRITE)
    @strawberry.mutation(description="Changes a review of yours.")
    async def edit_review(
        self, info: Info, input: Annotated[EditReviewInput, strawberry.argument(description="What changes.")]
    ) -> ReviewPayload:
        uow = info.context.catalog.services.reviews
        try:
            review = await reviews.edit_review(uow, await info.context.trips.user_id(), input.review_id, input.value())
        except Refusal as refusal:
            return ReviewPayload(errors=errors_of(refusal))
        info.context.refresh()
        return ReviewPayload(review=Review.of(review))

    @costs(WRITE)
    @strawberry.mutation(description="Deletes a review of yours. You may then write another.")
    async def delete_review(
        self, info: Info, input: Annotated[DeleteReviewInput, strawberry.argument(description="Which review.")]
    ) -> DeleteReviewPayload:
        uow = info.context.catalog.services.reviews
        try:
            review = await reviews.delete_review(uow, await info.context.trips.user_id(), input.review_id)
        except Refusal as refusal:
            return DeleteReviewPayload(errors=errors_of(refusal))
        info.context.refresh()
        site = await info.context.catalog.site(review.site_id)
        return DeleteReviewPayload(deleted_review_id=input.review_id, site=site)
