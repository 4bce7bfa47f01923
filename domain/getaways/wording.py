from datetime import UTC, datetime
from typing import Any

from domain.i18n import Language, Messages, format_money
from domain.itinerary.facts import Fact, FactStatus, FactTopic
from domain.money import Money

_MESSAGES = Messages("getaways")
say, notice = _MESSAGES.say, _MESSAGES.notice


def amount(money: Money, language: Language) -> str:
    return format_money(money, language, "{amount}\xa0{sign}")


def new_fact(topic: FactTopic, status: FactStatus, text: str, source: str, **details: Any) -> Fact:
    now = datetime.now(UTC).replace(microsecond=0)
    return Fact(topic=topic, status=status, text=text, source=source, checked_at=now, **details)
