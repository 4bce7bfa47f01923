from datetime import UTC, datetime

from domain.exports.model import TripExport
from domain.i18n import Language
from domain.itinerary.plan import Plan

AWKWARD = '</script><b>#import "x" & $5; a,b\nC:\\Notes *Huế* 上海 {{7}}'


def edition_of(plan: Plan, **fields) -> TripExport:
    usual = {"trip_id": "trip_1", "title": plan.title, "version": 1, "language": Language.EN}
    return TripExport(**usual | fields, plan=plan, changed_at=datetime(2031, 1, 2, tzinfo=UTC))
