"""The hot loop, compiled. Every function takes `p`, the problem, and `s`, the state, as `records.py` describes them.

`t` is a tour, `o` one of that tour's options, and `k` a position on it, where 0 is its start.
"""
