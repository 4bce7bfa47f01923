"""Times whole turns, storage included, between plans on the same machine."""

import random
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from benchmarks.assistant.runner import run_with_services
from benchmarks.retrieval.scoring import cases_in
from domain.ids import new_id
from domain.requests.model import RequestFields
from domain.trips.callers import Caller
from resolvers.services import Services

ROUNDS, SEARCHES = 10, 5
QUESTIONS = Path(__file__).parents[1] / "retrieval" / "development.jsonl"
PLAN, YARDSTICK = "3 ngày ở Hà Nội", "a three-day plan, not saved"
MESSAGES = (
    ("ask for what is missing", "Where should I go?"),
    ("recommend", "Museums and food, from Munich in May"),
    ("answer from a guide's section", "What should I eat at the second one?"),
    ("answer by a tool", "How do I get there?"),
    ("accept", "Perfect, I'll take it"),
)


async def measure(services: Services) -> None:
    chat, planner, caller = services.assistant.chat, services.planner, Caller(id=new_id("user"))
    seconds = defaultdict(list)
    questions = [
        case.question for case in cases_in(QUESTIONS) if case.destination and case.destination in case.question
    ]
    random.Random(0).shuffle(questions)
    for _ in range(ROUNDS + 1):
        conversation = await chat.start(caller, None, None)
        for name, text in (*MESSAGES, *(("answer by search", questions.pop()) for _ in range(SEARCHES))):
            started = perf_counter()
            await chat.send(caller, conversation.id, text, None)
            seconds[name].append(perf_counter() - started)
        await chat.delete(caller, conversation.id)
        started = perf_counter()
        await planner.plan(await planner.understand(RequestFields(text=PLAN)))
        seconds[YARDSTICK].append(perf_counter() - started)
    plan = median(seconds[YARDSTICK][1:])
    for name, (_warming, *taken) in seconds.items():
        usual, slow = median(taken), quantiles(taken, n=10, method="inclusive")[-1]
        print(
            f"{name}: median {usual * 1000:.0f} ms, {usual / plan:.2f} plans; 90th percentile {slow / plan:.2f} plans"
        )


if __name__ == "__main__":
    run_with_services(measure)
