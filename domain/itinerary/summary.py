from collections.abc import Sequence

from domain.i18n import Language, Text, format_list
from domain.itinerary.plan import Day, Quality
from domain.itinerary.stops import Meal
from domain.itinerary.wording import counted, say


def title_of(places: Sequence[Text], days: int, language: Language) -> str:
    names = format_list([place.of(language) for place in places], language, 3)
    return say("title", language, days=counted("days", days, language), places=names)


def summary_of(places: Sequence[Text], days: Sequence[Day], quality: Quality) -> Text:
    restaurants = {stop.restaurant_id for day in days for stop in day.stops if isinstance(stop, Meal)} - {None}

    def line(language: Language) -> str:
        return say(
            "summary",
            language,
            days=counted("days", len(days), language),
            places=format_list([place.of(language) for place in places], language, 12),
            sites=counted("sites", sum(len(day.visits) for day in days), language),
            restaurants=counted("restaurants", len(restaurants), language),
            quality=round(quality.total * 100),
        )

    return Text(line(Language.VI), line(Language.EN))
