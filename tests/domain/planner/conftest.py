from datetime import date

import pytest

from domain.planner.planner import Planner
from domain.planner.solver import warm_up
from domain.requests.model import RequestFields
from domain.weather.forecasts import Forecasts

TUESDAY = date(2027, 3, 9)


@pytest.fixture
def plan(bundled_catalog):
    """Plans from fields, with the climate for weather unless told otherwise."""
    warm_up()

    async def plan(*destinations, weather=None, locked=(), **fields):
        planner = Planner(bundled_catalog, weather or Forecasts())
        given = RequestFields(destinations=destinations or None, **{"start_date": TUESDAY, **fields})
        return await planner.plan(await planner.understand(given), fixed=locked)

    return plan
