"""The exchange-rate tool: today's reference rate, or else the dated table."""

from decimal import Decimal

import data
from domain.assistant.context import TurnContext
from domain.assistant.ports import Rate
from domain.assistant.replies import Reply, ToolResult
from domain.assistant.state import Topic
from domain.money import Money, is_known_currency
from domain.text.numbers import find_numbers


async def exchange(context: TurnContext) -> Reply | None:
    said, say = context.said, context.say
    codes = [word.typed for word in said.words if word.typed.isupper() and is_known_currency(word.typed)]
    named = list(dict.fromkeys([*([said.cost.money.currency] if said.cost else []), *said.values("CURRENCY"), *codes]))
    stray = [word for word in said.rest("CURRENCY", "SUM", "TOPIC:exchange", "TOPIC:price") if word.typed not in codes]
    asks_worth = said.cost and (said.has("ASK") or Topic.PRICE in context.topics)
    asks_where = said.has("SOMEWHERE") or {"where", "dau"} & set(said.bare.split())  # a rate would not answer that
    if stray or asks_where or not (Topic.EXCHANGE in context.topics or len(named) > 1 or asks_worth):
        return None
    local = context.places.base(context.place).currency if context.place else None
    home = context.places.base(context.state.origin).currency if context.state.origin else None
    lead = say("currency", name=context.name(context.place), code=local) if context.place and not named else None
    base, quote, *_ = dict.fromkeys(filter(None, (*named, local, home, "VND", "USD")))
    if base == "VND" and not said.cost:
        base, quote = quote, base
    live = await context.services.rates.rate(base, quote) if context.services.rates else None
    table = data.table("currencies")
    if not live and not (is_known_currency(base) and is_known_currency(quote)):
        return None
    rate = live or Rate(Decimal(str(table["vnd"][base])) / Decimal(str(table["vnd"][quote])), table["date"], "table")
    numbers = (number for _, number in find_numbers(said.tidied) if number < 10**12)
    amount = said.cost.money.amount if said.cost else next(numbers, Decimal(1))
    value = amount * rate.value
    converted = Money(round(value, 0 if quote in table["whole"] and value >= 100 else 2), quote)
    sums = {"sum": say.money(Money(amount, base)), "converted": say.money(converted), "date": f"{rate.date:%d/%m/%Y}"}
    result = {"base": base, "quote": quote, "rate": f"{rate.value:.6g}", "date": str(rate.date), "source": rate.source}
    return Reply(
        text=" ".join(filter(None, (lead, say("rate" if live else "old_rate", **sums)))),
        tools=(ToolResult("exchange_rate", result | {"amount": str(amount), "converted": str(converted.amount)}),),
        notices=() if live else (say.notice("RATE_FROM_TABLE"),),
    )
