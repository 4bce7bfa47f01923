from domain.itinerary.audit import audit_day, audit_trip


def audit(days, request, facts):
    """The faults of a plan in which the planner placed every stop."""
    of_days = [fault for day in days for fault in audit_day(day, request, facts, ())]
    return [*of_days, *audit_trip(days, request, facts, ())]
