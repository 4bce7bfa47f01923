from typing import Self

import strawberry

from domain.trips.progress import Step


@strawberry.type(description="A part of a long call that has finished.")
class Progress:
    step: str = strawberry.field(description="A stable name. The last one is `done`, `refused` or `failed`.")
    message: str = strawberry.field(description="What has happened, for the traveller to read.")
    done: bool = strawberry.field(description="True on the last step, after which the subscription ends.")

    @classmethod
    def of(cls, step: Step) -> Self:
        return cls(step=step.name, message=step.message, done=step.done)
