"""Maximal marginal relevance: an order of sites in which each is good, and unlike those before it."""

from collections.abc import Sequence

import numpy as np

from domain.catalog.site import Category, Site
from domain.travel.rides import Matrix
from domain.travel.roads import straight_km


def similarities(sites: Sequence[Site]) -> Matrix:
    nearness = np.maximum(0, 1 - straight_km([site.location for site in sites]) / 10)
    has = np.array([[category in site.categories for category in Category] for site in sites], np.float64)
    shared = has @ has.T
    either = has.sum(axis=1)[:, None] + has.sum(axis=1) - shared
    result: Matrix = 0.6 * nearness + 0.4 * shared / np.maximum(either, 1)
    return result


def mmr_order(sites: Sequence[Site], scores: Sequence[float], diversity: float) -> list[Site]:
    if not sites:
        return []
    similarity, relevance = similarities(sites), (1 - diversity) * np.array(scores)
    likeness, order = np.zeros(len(sites)), []
    for _ in sites:
        picked = int(np.argmax(relevance - diversity * likeness))
        order.append(sites[picked])
        relevance[picked] = -np.inf
        likeness = np.maximum(likeness, similarity[picked])
    return order
