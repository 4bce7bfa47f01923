import re

import data
from domain.retrieval.profiles import entries_in, profiles_of


async def test_every_guide_and_province_has_one_whole_profile(bundled_catalog):
    atlas = await bundled_catalog.atlas()
    profiles = profiles_of(atlas, await bundled_catalog.sites_in(atlas.towns))
    readme = (data.FOLDER / "europe/README.md").read_text()
    tags = set(re.findall("`([a-z_]+)`", readme.partition("Tags:")[2].partition("##")[0]))

    assert (
        entries_in("europe").keys() | entries_in("vietnam_guides").keys()
        <= profiles.keys()
        <= atlas.destinations.keys()
    )
    assert len({profile.town_id for profile in profiles.values()}) == len(profiles)
    for profile in profiles.values():
        shares = (profile.popularity, profile.scenery, profile.food, profile.walking, *profile.crowding)
        assert len(profile.crowding) == len(profile.climate) == 12, profile.name
        assert all(0 <= share <= 1 for share in shares) and set(profile.tags) <= tags, profile.name
    assert profiles["dest_hung-yen"].derived and not profiles["dest_sa-pa"].derived
    assert profiles["dest_sa-pa"].climate_in(1).high_c < profiles["dest_phu-quoc"].climate_in(1).low_c
    assert "Lan Ha Bay" not in [name.en for name in profiles["dest_hai-phong"].highlights]  # that is Cát Bà's
