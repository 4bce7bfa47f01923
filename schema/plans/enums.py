import strawberry

from domain.catalog import transport
from domain.itinerary import stops
from domain.requests import model
from domain.travel import legs

Interest = model.Interest
strawberry.enum(Interest, description="What a traveller likes to see or do.")
Pace = model.Pace
strawberry.enum(Pace, description="At most 6, 8 or 10 hours of visits and local travel, and 3, 5 or 7 visits, a day.")
BudgetLevel = model.BudgetLevel
strawberry.enum(BudgetLevel, description="Steers the choice of tickets, restaurants and transfers.")
TravelMode = model.TravelMode
strawberry.enum(TravelMode, description="How to get around. `MIXED` walks short legs and rides long ones.")
Constraint = model.Constraint
strawberry.enum(Constraint, description="A condition that every site but a must-visit has to meet.")
Arrangement = model.Arrangement
strawberry.enum(
    Arrangement,
    description="Something that a plan keeps time for: each once, but a `NAP` and `FREE_AFTERNOONS` every day.",
)
LegMode = transport.LegMode
strawberry.enum(LegMode, description="How a leg or a transfer is travelled.")
LegSource = legs.LegSource
strawberry.enum(LegSource, description="`ROUTED` on real roads, or `ESTIMATED` from the distance and the terrain.")
TripEnd = stops.TripEnd
strawberry.enum(TripEnd, description="The traveller's own flight, train or ship in, or out.")
RestKind = stops.RestKind
strawberry.enum(RestKind, description="`CHECK_IN` is to leave the bags where the room is not yet free.")
