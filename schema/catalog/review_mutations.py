import strawberry

from domain.catalog.reviews import Opinion
from schema.basics import UserError
from schema.catalog.review import Review
from schema.catalog.site import Site


@strawberry.input(description="A new review. All of it is public.")
class WriteReviewInput:
    site_id: strawberry.ID = strawberry.field(description="The site, which you have not reviewed yet.")
    rating: int = strawberry.field(description="From 1 to 5 stars.")
    text: str | None = strawberry.field(default=None, description="Plain text, of up to 4,000 characters.")
    author_name: str | None = strawberry.field(default=None, description="A name to sign it with. None by default.")

    def value(self) -> Opinion:
        return Opinion(rating=self.rating, text=self.text, author_name=self.author_name)


@strawberry.input(description="Changes to your review. What you leave out stays.")
class EditReviewInput:
    review_id: strawberry.ID = strawberry.field(description="Your review.")
    rating: int | None = strawberry.field(default=None, description="From 1 to 5 stars.")
    text: str | None = strawberry.field(default=strawberry.UNSET, description="Null or blank removes the text.")
    author_name: str | None = strawberry.field(default=strawberry.UNSET, description="Null or blank removes the name.")

    def value(self) -> Opinion:
        opinion = Opinion()
        if self.rating is not None:
            opinion["rating"] = self.rating
        if self.text is not strawberry.UNSET:
            opinion["text"] = self.text
        if self.author_name is not strawberry.UNSET:
            opinion["author_name"] = self.author_name
        return opinion


@strawberry.input(description="Which review to delete.")
class DeleteReviewInput:
    review_id: strawberry.ID = strawberry.field(description="Your review.")


@strawberry.type(description="The review as it now stands, or why nothing was saved.")
class ReviewPayload:
    review: Review | None = strawberry.field(default=None, description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.type(description="The review that is gone, or why it is not.")
class DeleteReviewPayload:
    deleted_review_id: strawberry.ID | None = strawberry.field(default=None, description="Null when there are errors.")
    site: Site | None = strawberry.field(default=None, description="The site, with its rating as it now is.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")
