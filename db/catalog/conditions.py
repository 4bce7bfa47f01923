"""Search and geography in SQL."""

import math

from sqlalchemy import ColumnElement, Integer, Table, and_, cast, false, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from domain.catalog.area import Bounds
from domain.geo import EARTH_RADIUS_KM, Coordinates

# The share of a search's trigrams that a name must hold. The loose one, which lets typos in short words pass,
# applies only when the strict one finds nothing good.
STRICT, LOOSE = "0.7", "0.3"


async def matches(connection: AsyncConnection, table: Table, folded: str, threshold: str) -> ColumnElement[bool]:
    """A condition that holds until the connection's transaction ends."""
    if not folded:
        return false()
    if not folded.isascii():  # what trigrams make of other scripts depends on the server's locale
        return table.c.words.contains(folded)
    # Postgres takes the comparison for a cheap one, and would make it on every row rather than use the index.
    planning = (
        func.set_config("enable_seqscan", "off", True),
        func.set_config("plan_cache_mode", "force_custom_plan", True),
    )
    await connection.execute(select(func.set_config("pg_trgm.word_similarity_threshold", threshold, True), *planning))
    return table.c.words.bool_op("%>")(folded)


def irrelevance(table: Table, folded: str) -> ColumnElement[int]:
    """Lowest for a name that holds the search and little else. Of near equals, the more prominent place wins."""
    name = func.unnest(table.c.names).column_valued("name")
    fit = 700 * func.word_similarity(folded, name) + 300 * func.similarity(folded, name)
    if len(letters := folded.replace(" ", "")) >= 4:  # trigrams know neither the order of words nor joined ones
        fit += 400 * cast(func.strpos(func.replace(name, " ", ""), letters) > 0, Integer)
    return 30 * table.c.rank - cast(select(func.max(fit)).correlate(table).scalar_subquery(), Integer)


def inside(table: Table, bounds: Bounds) -> ColumnElement[bool]:
    south_west, north_east = bounds.south_west, bounds.north_east
    join = and_ if south_west.lng <= north_east.lng else or_
    return and_(
        table.c.lat.between(south_west.lat, north_east.lat),
        join(table.c.lng >= south_west.lng, table.c.lng <= north_east.lng),
    )


def metres_from(table: Table, centre: Coordinates) -> ColumnElement[float]:
    up = func.power(func.sind((table.c.lat - centre.lat) * 0.5), 2)
    across = func.power(func.sind((table.c.lng - centre.lng) * 0.5), 2)
    haversine = up + across * func.cosd(table.c.lat) * math.cos(math.radians(centre.lat))
    return func.asin(func.least(1.0, func.sqrt(haversine))) * (2000 * EARTH_RADIUS_KM)
