"""What a guide would say on the spot, from the catalog's facts alone."""

import re
from collections.abc import Iterator

from domain.catalog.narration import english, vietnamese
from domain.catalog.narration.hours import opening_sentence
from domain.catalog.narration.wording import MESSAGES, say
from domain.catalog.site import Category, Festival, Site
from domain.i18n import Language, Messages, Text, format_list, format_number, month_name
from domain.money import Money

_CURRENCIES = Messages("narration.currencies")


def narrate(site: Site, whole: Site | None, language: Language) -> str:
    """Paragraphs with no figure or abbreviation left for a voice to guess at. `whole` is the site that contains it."""
    spell_out = english.spell_out if language is Language.EN else vietnamese.spell_out

    def told(text: Text | None) -> str:
        if text is None:
            return ""
        # An imported text that stands for both languages may be in either, so its figures are left alone.
        sentence = text.vi if text.vi == text.en else spell_out(text.of(language))
        return sentence if re.search(r"[.!?…][\"”’)]?$", sentence) else f"{sentence}."

    paragraphs = (
        [spell_out(say("welcome", language, name=_named(site.name, language))), told(site.description)],
        map(spell_out, _background(site, whole, language)),
        [*map(spell_out, _practical(site, language)), told(site.tips)],
        [say("farewell", language)],
    )
    return "\n\n".join(filter(None, (" ".join(filter(None, sentences)) for sentences in paragraphs)))


def _background(site: Site, whole: Site | None, language: Language) -> Iterator[str]:
    if whole:
        yield say("part_of", language, name=_named(whole.name, language))
    description = site.description.of(language).casefold() if site.description else ""
    if Category.UNESCO in site.categories and not re.search("unesco|world heritage|di sản thế giới", description):
        yield say("world_heritage", language)
    for festival in site.festivals:
        when = say("one_day" if festival.days == 1 else "several_days", language, date=_date(festival, language))
        sentence = say("festival", language, name=_named(festival.name, language), when=when)
        yield sentence[0].upper() + sentence[1:]


def _practical(site: Site, language: Language) -> Iterator[str]:
    if site.opening_hours:
        yield opening_sentence(site.opening_hours, language)
    if site.closed_months:
        months = [month_name(month, language) for month in site.closed_months]
        yield say("closed_months", language, months=format_list(months, language, most=None))
    if price := site.ticket_price:
        yield say("price", language, price=_price(price, language)) if price.amount else say("free", language)
    yield say("length", language, length=_length(site.visit_minutes, language))


def _named(name: Text, language: Language) -> str:
    text = name.of(language)
    takes_the = language is Language.EN and re.search(MESSAGES.entries["takes_the"], text)
    return f"the {text.removeprefix('The ')}" if takes_the else text


def _date(festival: Festival, language: Language) -> str:
    day, month = festival.day, festival.month
    return say(
        "lunar_date" if festival.lunar else "solar_date",
        language,
        day=day,
        month=month,
        month_name=month_name(month, language),
        lunar_day="ngày rằm" if day == 15 else f"mùng {day}" if day <= 10 else f"ngày {day}",
        lunar_month={1: "Giêng", 12: "Chạp"}.get(month, month),
    )


def _price(price: Money, language: Language) -> str:
    """ "12 euros 50", as it is said at the counter."""
    whole, cents = divmod(round(price.amount * 100), 100)
    code = price.currency
    unit = _CURRENCIES.counted(code, whole, language) if code in _CURRENCIES.entries else code
    return f"{format_number(whole, language)} {unit} {cents or ''}".rstrip()


def _length(minutes: int, language: Language) -> str:
    if minutes < 55:
        return say("half_hour" if minutes == 30 else "minutes", language, count=minutes)
    hours, half = divmod((minutes + 15) // 30, 2)
    return say("hours_and_half" if half else "hours", language, count=hours)
