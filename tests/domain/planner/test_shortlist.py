from dataclasses import replace

from domain.itinerary.shortlist import MOST_PLACES, shortlist, site_standing


async def test_a_crowded_region_keeps_its_landmarks_their_parts_and_a_share_of_each_town(bundled_catalog):
    towns = (await bundled_catalog.atlas()).towns
    bundled = await bundled_catalog.sites_in(towns)
    assert shortlist(bundled, site_standing) == list(bundled)

    minor = replace(bundled[0], prominence=1, layout=None, part_of=None)
    crowd = [replace(minor, id=f"site_{town}-{n}", town_id=town) for town in ("a", "b") for n in range(MOST_PLACES)]
    kept = shortlist([*crowd, *bundled], site_standing)

    assert len(kept) == MOST_PLACES
    assert {site.id for site in bundled if site.prominence > 1 or site.part_of} <= {site.id for site in kept}
    shares = [sum(site.town_id == town for site in kept) for town in ("a", "b")]
    assert 0 < shares[1] <= shares[0] <= shares[1] + 1

    modest = replace(minor, town_id="c")
    assert modest in shortlist([*(replace(site, prominence=3) for site in crowd), modest], site_standing)
