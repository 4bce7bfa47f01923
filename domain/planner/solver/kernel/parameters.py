"""The search's parameters: one set for every problem, tuned on trips and on TOPTW cases at once.

Prizes are in units of the problem's typical prize, and times in units of the time that one takes to earn.
"""

# Judging a step
HOT, COLD = 1.4, 0.06  # temperatures, in units of the median prize with meals counted in
TIDINESS = 0.08  # what saving time is worth, for the room that it makes
TIDY_ACCEPT = 0.4  # the share of that which counts when a step is judged
RESEAT = 0.4  # a step that falls short by less than this has its roving items chosen anew

# How often a step...
RETRY = 0.1  # is about a required item that is still missing
KEEN = 0.5  # takes the more promising of two items
EXCHANGE = 0.17  # swaps stops between two tours
WHOLE = 0.4  # and then all of them
FORCE = 0.27  # forces its item in
CUT_TOO = 0.65  # and then cuts a string as well
MORE = 0.3  # cuts one more string
PASS = 0.2  # forces one more displaced item onto another tour
SEAT_FIRST = 0.15  # places roving items before the others, not after
BY_PRIZE = 0.2  # fills by prize, not by prize for the time taken
NOISY = 0.2  # ranks its choices with noise
EXACT = 0.65  # counts what an insertion does to the later stops
POLISH = 0.5  # has its roving items chosen anew though it is good enough already

# Ruin
STRING = 3.6  # the longest string, in stops
STRING_SHARE = 0.2  # plus this share of its tour's
PASS_FLOOR = 3.5  # the least prize worth forcing onto another tour
VICTIM_FLOOR = 0.6  # added to each prize when a stop must make way, so that chance has a say

# Recreate
NOISE, TAIL = 0.25, 0.03  # the usual noise; the highest is their ratio
TRAVEL_KEY = 0.5  # the share of its travel that counts against an item in the queue
PRIZE_FLOOR, RATIO_FLOOR = 0.6, 0.22  # the lower these, the more chance shuffles the queue
DELAY_FLOOR = 0.3  # added to the time that an item takes
THRIFT = 0.75  # the highest weight on money, in units of its typical worth
