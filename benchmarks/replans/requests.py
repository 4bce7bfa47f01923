"""The trips of the corpus. They are given as fields, so that a change in how text is read does not change them."""

from datetime import date, timedelta
from typing import Any

from benchmarks.replans.client import Json


def _trip(destinations: str, days: int, **more: Any) -> Json:
    return {"destinations": destinations.split(", "), "days": days, "language": "EN", **more}


_TRIPS = [
    _trip("Hà Nội", 1, constraints=["CHILD_FRIENDLY"]),
    _trip("Huế", 1, interests=["HISTORY", "SPIRITUAL"]),
    _trip("Hội An", 1, travelMode="BICYCLE"),
    _trip("Sài Gòn", 1, pace="PACKED"),
    _trip("Hạ Long", 2),
    _trip("Đà Nẵng", 2, constraints=["CHILD_FRIENDLY"], people=4),
    _trip("Ninh Bình", 2, origin="Hà Nội"),
    _trip("Châu Đốc", 2, constraints=["ELDERLY_FRIENDLY"]),
    _trip("Hà Nội", 2, interests=["LOCAL_FOOD", "MUSEUM"], vegetarian=True),
    _trip("Hà Nội", 3),
    _trip("Hà Nội", 3, mustVisitSiteIds=["site_van-mieu", "site_chua-tran-quoc"], pace="RELAXED"),
    _trip("Huế", 3, constraints=["ELDERLY_FRIENDLY"], interests=["HISTORY"], language="VI"),
    _trip("Sài Gòn", 3, interests=["LOCAL_FOOD"]),
    _trip("Đà Nẵng", 3),
    _trip("Đà Lạt", 3, interests=["NATURE"]),
    _trip("Nha Trang", 3, dislikes=["MUSEUM"]),
    _trip("Phú Quốc", 3, pace="RELAXED", budgetLevel="HIGH"),
    _trip("Huế, Hội An", 3),
    _trip("Hạ Long", 3, origin="Hà Nội"),
    _trip("Hà Giang", 3, travelMode="MOTORBIKE"),
    _trip("Cần Thơ", 3, people=2, maxCost={"amount": "3000000", "currency": "VND"}),
    _trip("Hà Giang", 4),
    _trip("Sa Pa", 4, origin="Hà Nội", budgetLevel="LOW"),
    _trip("Đà Nẵng, Hội An", 4, arrivalTime="13:00", departureTime="16:00"),
    _trip("Hà Nội, Hạ Long", 4),
    _trip("Quy Nhơn, Phú Yên", 4),
    _trip("Huế, Đà Nẵng", 4, origin="Sài Gòn"),
    _trip("Hà Nội, Ninh Bình", 4, mustVisitSiteIds=["site_lang-bac", "site_nha-tu-hoa-lo"]),
    _trip("Hà Nội, Sa Pa", 5, budgetLevel="LOW"),
    _trip("Đà Lạt, Nha Trang", 5, constraints=["CHILD_FRIENDLY"], people=4),
    _trip("Mekong Delta", 5),
    _trip("Hà Nội, Huế", 6, budgetLevel="LOW"),
    _trip("Hà Giang, Cao Bằng", 6),
    _trip("Hà Nội, Ninh Bình, Hạ Long", 7),
    _trip("Quảng Bình, Huế, Hội An", 7),
    _trip("Central Highlands", 8),
    _trip("Sài Gòn, Phan Thiết, Đà Lạt", 9),
    _trip("Hà Nội, Huế, Hội An, Sài Gòn", 10),
    _trip("Đà Nẵng, Quy Nhơn, Nha Trang, Đà Lạt", 12),
    _trip("Hà Nội, Hạ Long, Huế, Đà Nẵng, Sài Gòn, Phú Quốc", 14, constraints=["CHILD_FRIENDLY"]),
]

# No forecast reaches these dates. Steps of eight days cover every weekday and most of a year.
FIRST_DATE = date(2041, 3, 4)
REQUESTS = {
    f"{index + 1:02} {', '.join(trip['destinations'])} {trip['days']}d": trip
    | {"startDate": str(FIRST_DATE + timedelta(8 * index))}
    for index, trip in enumerate(_TRIPS)
}
GETAWAY_ORIGINS = ["Hà Nội", "Sài Gòn", "Đà Nẵng", "Paris"]
