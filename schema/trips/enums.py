import strawberry

from domain.exports import model as exports
from domain.itinerary import diff
from domain.trips import model
from domain.trips.proposals import model as proposals
from domain.trips.proposals import replan

Role = model.Role
strawberry.enum(Role, description="A VIEWER reads. An EDITOR also changes the trip. The OWNER also shares and deletes.")

ItineraryCause = model.Cause
strawberry.enum(
    ItineraryCause,
    name="ItineraryCause",
    description="How a version came about: PLANNED by `recommendTrip`, CREATED empty, COPIED, RESTORED, "
    "EDITED, or PROPOSED and then applied.",
)

TripEventKind = model.EventKind
strawberry.enum(
    TripEventKind,
    name="TripEventKind",
    description="What happened to a trip. DETAILS_CHANGED is a new title. DELETED is always the last event.",
)

ChangeKind = diff.ChangeKind
strawberry.enum(
    ChangeKind,
    description="MOVED: to another date, or past other stops. RETIMED: in the same place in the order, at another "
    "time. UPDATED: at the same time, with something else changed, such as its lock or its restaurant.",
)

ProposalStatus = proposals.ProposalStatus
strawberry.enum(ProposalStatus, description="A PENDING proposal turns STALE when any other version is saved.")

ProposalCause = proposals.ProposalCause
strawberry.enum(
    ProposalCause,
    description="What gave rise to it: a mode of `proposeReplan`, a new forecast, suggested EDITS, or BOOKINGS.",
)

ReplanMode = replan.ReplanMode
strawberry.enum(
    ReplanMode,
    description="OPTIMIZE plans the whole trip again. RAINY_DAY gets outdoor visits out of the rain. RUNNING_LATE "
    "keeps the past and refits the rest of that day.",
)

ExportFormat = exports.ExportFormat
strawberry.enum(
    ExportFormat,
    description="HTML: one file that needs no network. PDF: a page a day. ICS: for calendars. GPX, GEOJSON: for maps.",
)
