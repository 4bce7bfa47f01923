"""The stored name of every type, field and enum member. Only this file ties stored data to Python's names.

An entry reads `"StoredName: key key ..."`. What is inside the quotes never changes when Python's names do:

- To add a field, give it a default, and append `+key`. The plus keeps it out of fingerprints while it holds its
  default, so that the fingerprints of an earlier release still match.
- To rename a field, write `key=new_name`.
"""

from enum import StrEnum

from domain.assistant.model import Sources, Status, Token, ToolUsed
from domain.assistant.replies import Action, Citation, Fairness, Intent, Recommendation, Reply, ToolResult, TripOffer
from domain.assistant.state import DialogueState, Facet, Need, Topic, Wish
from domain.bookings.facts import BookingFacts
from domain.bookings.model import BookingStatus
from domain.catalog.destination import Destination, DestinationKind, Season, SeasonKind, Terrain, Town
from domain.catalog.entry import Amendment, Origin
from domain.catalog.profiles import MonthWeather, Occasion, Profile
from domain.catalog.restaurant import Diet, EateryKind, MealKind, Restaurant
from domain.catalog.site import BestTime, Category, Festival, Layout, Pier, Site
from domain.catalog.timetables import Departure
from domain.catalog.transport import LegMode
from domain.geo import Coordinates, Place
from domain.getaways.model import (
    Factor,
    Getaway,
    GetawayCandidate,
    Listing,
    Outlook,
    Preview,
    ScorePart,
    TasteWeights,
    Wishes,
)
from domain.i18n import Language, Notice, Text
from domain.itinerary.budget_model import Budget, BudgetKind, BudgetLine, PriceBasis
from domain.itinerary.edits.model import (
    AddCustomStop,
    AddMeal,
    AddVisit,
    LockStop,
    MoveStop,
    RemoveStop,
    SetDates,
    SetDuration,
    SetRestaurant,
    UnlockStop,
    UpdateCustomStop,
)
from domain.itinerary.facts import Fact, FactStatus, FactTopic, Ground, GroundTopic, Verdict, VerdictRating
from domain.itinerary.plan import Day, LeftOut, Plan, Quality, StepTiming
from domain.itinerary.stops import (
    BookedStop,
    BookingKind,
    CustomStop,
    Meal,
    Reservation,
    Rest,
    RestKind,
    SiteScore,
    Transfer,
    TripEnd,
    Visit,
)
from domain.money import Money
from domain.requests.model import (
    Arrangement,
    BudgetLevel,
    Constraint,
    Economies,
    Interest,
    Pace,
    RequestFields,
    Stay,
    Terminal,
    TravelMode,
    TripRequest,
)
from domain.retrieval.passages import Passage, PassageText, Section
from domain.travel.estimates import TravelEstimate
from domain.travel.legs import Leg, LegSource
from domain.trips.model import Cause, EventKind, Role
from domain.trips.proposals.model import ProposalCause, ProposalStatus
from domain.weather.forecast import DayForecast, HourForecast, WeatherSource

_STOP = "key name location starts_at ends_at locked leg included_meals +chosen type"

DATACLASSES: dict[type, str] = {
    # Itineraries and proposals
    Plan: (
        "Plan: request title summary days quality cost left_out notices timings reservations facts verdict written_in"
        " +budget"
    ),
    TripRequest: (
        "TripRequest: text destination_ids origin_id start_date days arrival_time departure_time people interests"
        " dislikes pace travel_mode budget_level max_cost constraints meals vegetarian must_visit_site_ids"
        " avoid_site_ids start end stays day_start day_end diversity language notices not_before"
        " +arrival +departure +total_budget +is_budget_firm +transfer_modes +diet +free_days +variant"
        " +avoid_destinations +tags +dishes +avoid_dishes +arrangements +has_default_interests +economies"
        " +max_hotels"
    ),
    Economies: "Economies: beds on_rides on_transfers spending",
    Budget: "Budget: lines total",
    BudgetLine: "BudgetLine: kind name day amount basis booking_id",
    Money: "Money: amount currency",
    Coordinates: "Coordinates: lat lng",
    Stay: "Stay: destination nights location +hotel",
    Terminal: "Terminal: place mode at",
    Notice: "Notice: code message +day +stop_key",
    Text: "Text: vi en",
    Day: (
        "Day: date time_zone start end overnight stops return_leg forecast"
        " +assumed_wet +skipped_meals +delayed_until +is_tailored +is_free +title"
    ),
    Place: "Place: name location time_zone",
    Visit: f"Visit: {_STOP} site_id score reason part_ids cost +asked_for",
    Leg: "Leg: mode minutes meters source path piers",
    SiteScore: "SiteScore: total interest historical weather distance popularity accessibility budget",
    Meal: f"Meal: {_STOP} kind restaurant_id dishes cost",
    Transfer: f"Transfer: {_STOP} to mode meters via path +departure +meets",
    Rest: f"Rest: {_STOP} +kind +nearby",
    Departure: "Departure: name leaves minutes has_berths is_estimated source as_of",
    CustomStop: f"CustomStop: {_STOP} note +former +minutes_before +minutes_after",
    BookedStop: f"BookedStop: {_STOP} reservation minutes_before minutes_after",
    Reservation: (
        "Reservation: booking_id kind title start_date end_date starts_at ends_at start end is_roughly_placed site_id"
    ),
    DayForecast: "DayForecast: date source hours",
    HourForecast: "HourForecast: time temperature_c rain_probability uv_index pm25 us_aqi",
    Quality: "Quality: total site_score route_efficiency weather_fit preference_fit food balance budget_fit",
    LeftOut: "LeftOut: site_id reason",
    StepTiming: "StepTiming: step milliseconds",
    Fact: "Fact: topic status text source url checked_at name minutes train_number price",
    Verdict: "Verdict: rating text grounds road_minutes minutes_there total_cost walking_intensity",
    Ground: "Ground: topic rating text",
    # Conversations
    DialogueState: (
        "State: language origin month days wishes remark place site day topic shortlist offered accepted rejected"
        " awaiting times_asked pending trip_offered proposal_id"
    ),
    Wish: "Wish: facet value wanted hard",
    Reply: "Reply: id text intents action found citations tools recommendations offer proposal_id notices",
    Citation: "Citation: title excerpt url credit document_id page",
    ToolResult: "ToolResult: tool result",
    Recommendation: "Recommendation: destination_id fit fairness best_way greenest_way quieter_month",
    Fairness: "Fairness: total transport popularity crowding time co2 cost",
    TravelEstimate: "Way: mode minutes km cost co2_kg",
    TripOffer: "TripOffer: destination_id text",
    Status: "Status: message type",
    Sources: "Sources: citations type",
    ToolUsed: "ToolUsed: result type",
    Token: "Token: text type",
    # Bookings
    BookingFacts: (
        "BookingFacts: kind title confirmation_code service_number start_date end_date starts_at ends_at start_place"
        " end_place address price excerpt page confidence notices"
    ),
    # Getaways
    Listing: "Listing: id made_at wishes getaways notices",
    Wishes: "Wishes: home start_date days max_minutes max_cost nightly_budget currency weights count language",
    Profile: (
        "Profile: destination_id town_id town_ids name aliases country location time_zone currency terrain rail"
        " airport island cost_level popularity crowding climate scenery food walking tags dishes highlights festivals"
        " green_stays advisory derived"
    ),
    MonthWeather: "MonthWeather: low_c high_c rain_mm",
    Occasion: "Occasion: name months",
    TasteWeights: "Weights: scenery food walking_tolerance novelty",
    Getaway: "Getaway: candidate destination_id parts occasion outlook forecasts reason",
    GetawayCandidate: "Candidate: place way cost source_url",
    ScorePart: "ScorePart: factor value weight",
    Outlook: "Outlook: source low_c high_c rain_probability",
    Preview: "Preview: id made_at entry_id plan",
    # The catalog and the search index
    Destination: "Destination: id name aliases kind towns circuit",
    Town: (
        "Town: id name location elevation terrain island country time_zone currency dishes"
        " +standing +known_for +seasons"
    ),
    Season: "Season: kind months",
    Site: (
        "Site: id name aliases description town_id destination_id province current_province location checked_against"
        " categories tags prominence visit_minutes indoor_score outdoor_score suitable_for_children"
        " suitable_for_elderly opening_hours open_at_tet ticket_price tips best_time best_months closed_months"
        " festivals url part_of layout pier overnight_cruise"
        " +essential_rank +showtimes +goes_with +step_free removed"
    ),
    Festival: "Festival: name month day lunar days",
    Pier: "Pier: name location minutes",
    Restaurant: (
        "Restaurant: id name town_id province location checked_against address specialties price_level meals"
        " opening_hours open_at_tet +kind +diets removed"
    ),
    Amendment: "Amendment: location corrects opening_hours address description ticket_price url prominence",
    Passage: "Passage: title text language translation destination_id town_ids keywords section site_id url credit",
    PassageText: "Wording: title text language",
    # Inputs, of which only a fingerprint is stored
    RequestFields: (
        "RequestFields: text destinations origin start_date end_date arrival_time departure_time days people"
        " interests dislikes pace travel_mode budget_level max_cost constraints meals vegetarian must_visit_site_ids"
        " avoid_site_ids start end stays day_start day_end diversity language +arrival +departure +total_budget"
        " +transfer_modes +diet +free_days +variant +avoid_destinations +tags +dishes +avoid_dishes +arrangements"
        " +max_hotels"
    ),
    AddVisit: "AddVisit: site_id day position",
    AddMeal: "AddMeal: day kind restaurant_id",
    AddCustomStop: "AddCustomStop: name starts_at ends_at location note",
    UpdateCustomStop: "UpdateCustomStop: stop_key name starts_at ends_at location note clears_location",
    MoveStop: "MoveStop: stop_key day position starts_at",
    SetDuration: "SetDuration: stop_key minutes",
    SetRestaurant: "SetRestaurant: stop_key restaurant_id",
    RemoveStop: "RemoveStop: stop_key",
    LockStop: "LockStop: stop_key",
    UnlockStop: "UnlockStop: stop_key",
    SetDates: "SetDates: start_date end_date",
}

# The values that stored data may hold. A new member needs no entry here, but none of these may go.
ENUMS: dict[type[StrEnum], str] = {
    Interest: "Interest: history architecture spiritual craft_village museum local_food nature photography",
    Pace: "Pace: relaxed moderate packed",
    TravelMode: "TravelMode: mixed walking bicycle motorbike car",
    BudgetLevel: "BudgetLevel: low medium high",
    Constraint: "Constraint: elderly_friendly child_friendly avoid_long_walking prefer_indoor prefer_outdoor",
    Diet: "Diet: vegetarian vegan halal",
    Arrangement: "Arrangement: team_building gala_dinner celebration_dinner sunset_dinner nap",
    EateryKind: "EateryKind: counter one_dish restaurant",
    SeasonKind: "SeasonKind: beach storm flood landslide cold",
    MealKind: "MealKind: breakfast lunch dinner",
    Language: "Language: VI EN",
    LegMode: "LegMode: walk bicycle motorbike car bus train boat flight",
    TripEnd: "TripEnd: arrival departure",
    RestKind: "RestKind: free_time check_in check_out",
    LegSource: "LegSource: routed estimated",
    BookingKind: "BookingKind: FLIGHT TRAIN BUS BOAT LODGING ACTIVITY RESTAURANT RENTAL OTHER",
    BudgetKind: "BudgetKind: lodging transport local_transport tickets meals other",
    PriceBasis: "PriceBasis: booked listed estimated unknown",
    WeatherSource: "WeatherSource: forecast climate unknown",
    FactTopic: "FactTopic: way_out way_back lodging food sights",
    FactStatus: "FactStatus: verified estimated not_found failed",
    VerdictRating: "Rating: worth_it borderline not_worth_it",
    GroundTopic: "GroundTopic: time weather cost walking sights",
    Facet: "Facet: interest region budget crowds climate rain walking distance transport footprint",
    Topic: (
        "Topic: overview see do eat drink buy sleep route get_around when_to_go stay_safe cost crowds festivals why"
        " weather exchange nearby hours price duration schedule booking policy"
    ),
    Need: "Need: interests origin month",
    Intent: "Intent: ask_recommendation provide_preference inquire accept_recommendation reject_recommendation",
    Action: "Action: recommend answer request_information acknowledge propose_change",
    Terrain: "Terrain: metropolis plain hills mountain",
    Factor: "Factor: scenery food ease novelty renown nearness weather season",
    DestinationKind: "DestinationKind: province city area region",
    Category: "Category: history nature spiritual architecture entertainment museum unesco craft_village",
    BestTime: "BestTime: dawn morning afternoon sunset evening",
    Layout: "Layout: walkable wide",
    Section: "Section: overview see do eat drink buy sleep get_in get_around when_to_go stay_safe practical go_next",
    Role: "Role: owner editor viewer",
    Cause: "Cause: planned created copied restored edited proposed",
    EventKind: "EventKind: itinerary_saved proposal_changed booking_changed details_changed deleted",
    ProposalCause: "ProposalCause: optimize rainy_day running_late weather_watch edits bookings",
    ProposalStatus: "ProposalStatus: pending applied dismissed stale",
    BookingStatus: "BookingStatus: extracted conflict confirmed rejected cancelled",
    Origin: "Origin: curated osm file",
}
