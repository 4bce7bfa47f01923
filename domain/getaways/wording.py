from domain.i18n import Language, Messages, format_money
from domain.money import Money

_MESSAGES = Messages("getaways")
say, notice = _MESSAGES.say, _MESSAGES.notice


def amount(money: Money, language: Language) -> str:
    return format_money(money, language, "{amount}\xa0{sign}")
