from resolvers.guards.admission import Admission
from resolvers.guards.executor import MeteredExecutor
from resolvers.guards.schema import GuardedSchema
from resolvers.roots import Mutation, Query, Subscription
from schema.assistant.events import EVENT_TYPES
from schema.plans.stops import STOP_TYPES

schema = GuardedSchema(
    Query,
    mutation=Mutation,
    subscription=Subscription,
    extensions=[Admission],
    types=[*STOP_TYPES, *EVENT_TYPES],
    execution_context_class=MeteredExecutor,
)
