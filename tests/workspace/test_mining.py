from tests.support import value


def test_the_story_has_windows_of_every_odd_size_that_fits(mined):
    assert value(mined, "SELECT min(size) FROM windows") == 3
    assert value(mined, "SELECT count(*) FROM windows WHERE size % 2 = 0 OR size > 21") == 0
    assert len(mined.patterns(centres=True)) > 0
