import gc
import sys
import time
from dataclasses import dataclass

# At Python's 700 allocations, a request's objects are walked several times while they live. At its ten collections for
# each of the next generation, one of those walks a hundred thousand.
THRESHOLDS = 5000, 1, 1
SWITCH_SECONDS = 0.0001  # at Python's 5 ms, a read waits that long for a planning thread after each of its round trips
SLOW_SECONDS = 0.008
MOST_FREEZES = 1000


def tune_for_serving() -> None:
    gc.freeze()  # what is loaded by now lives for good, and a full collection would stall requests to walk it
    gc.set_threshold(*THRESHOLDS)
    gc.callbacks.append(_ShortCollections())
    sys.setswitchinterval(SWITCH_SECONDS)


@dataclass
class _ShortCollections:
    """A full collection stops every thread. What survives a slow one is frozen, so that the next is quick again.

    A frozen object is still freed with its last reference. Only cycles stay, until all is thawed once in a long while.
    """

    began: float = 0
    freezes: int = 0

    def __call__(self, phase: str, collection: dict[str, int]) -> None:
        if phase == "start":
            self.began = time.thread_time()
        elif collection["generation"] == 2 and time.thread_time() - self.began > SLOW_SECONDS:
            self.freezes += 1
            (gc.freeze if self.freezes % MOST_FREEZES else gc.unfreeze)()
