import strawberry

from resolvers.trips.calendar_feeds import CalendarFeedMutation
from resolvers.trips.edits import EditingMutation
from resolvers.trips.identity import IdentityMutation
from resolvers.trips.lifecycle import SavingMutation
from resolvers.trips.proposals import ProposalMutation
from resolvers.trips.shares import SharingMutation


@strawberry.type
class TripMutation(
    IdentityMutation, CalendarFeedMutation, SharingMutation, ProposalMutation, EditingMutation, SavingMutation
):
    pass
