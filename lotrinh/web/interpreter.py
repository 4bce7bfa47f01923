import gc
import sys

ALLOCATIONS_A_COLLECTION = 10_000  # at Python's 700, a request's objects are walked several times while they live
SWITCH_SECONDS = 0.0005  # at Python's 5 ms, a read waits that long for a planning thread after each of its round trips


def tune_for_serving() -> None:
    gc.freeze()  # what is loaded by now lives for good, and a full collection would stall requests to walk it
    gc.set_threshold(ALLOCATIONS_A_COLLECTION)
    sys.setswitchinterval(SWITCH_SECONDS)
