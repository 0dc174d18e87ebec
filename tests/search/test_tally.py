import pickle
import random

from webapp.search.batches import tally
from webapp.search.soups import Spec
from webapp.search.tally import Tally, cut_off, settled


def test_tallies_add_up_alike_in_any_order_and_grouping():
    parts = [settled(n, n % 7, {"xs4_33": 2, f"xp{n % 3}_7": 1}) for n in range(30)]
    parts += [cut_off(n, "explodes") for n in range(30, 60)]
    whole = sum(parts, Tally())
    random.Random(1).shuffle(parts)
    assert sum(parts[25:], Tally()) + sum(parts[:25], Tally()) == whole
    assert whole.soups == 60
    assert whole.objects["xs4_33"] == (60, 0)
    assert whole.objects["xp2_7"] == (10, 2)
    assert [life.soup for life in whole.longest] == [6, 13, 20, 27, 5, 12, 19, 26, 4, 11]
    assert whole.cut_off == {"explodes": (30, tuple(range(30, 40)))}


def test_a_tally_equals_the_sum_of_smaller_batches_even_after_pickling():
    spec = Spec("split")
    whole = tally(spec, 0, 6)
    assert whole.objects["xs4_33"].times > 6
    assert pickle.loads(pickle.dumps(tally(spec, 4, 2))) + tally(spec, 0, 4) == whole
