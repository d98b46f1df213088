import math
import random
from itertools import combinations, permutations

from gojun.order.graph import Edge, depth_first_sort, has_cycle, sort
from gojun.order.plan import best_orders
from gojun.order.published import best_permutation
from trees import reading


def test_a_cycle_is_cut_at_its_least_confident_edge():
    assert sort([0, 1, 2], [Edge(0, 1, 3), Edge(1, 2, 1), Edge(2, 0, 2)]) == [2, 0, 1]


def test_hard_edges_hold_in_any_graph():
    chance = random.Random(0)
    for _ in range(100):
        pairs = list(combinations(range(7), 2))
        hard = chance.sample(pairs, 4)
        edges = [Edge(*chance.sample(pair, 2), chance.random()) for pair in pairs]
        order = sort(range(7), edges + [Edge(a, b, math.inf) for a, b in hard])
        assert sorted(order) == list(range(7))
        assert all(order.index(a) < order.index(b) for a, b in hard)


def test_sixty_siblings_are_ordered():
    many = reading(" ".join(["家で>60"] * 60) + " 寝た。", default=5.0)
    assert best_orders(many).orders == {60: list(reversed(range(60)))}


def test_depth_first_sort_drops_the_edge_that_leads_back():
    cycle = [(0, 1), (1, 2), (2, 0)]
    assert has_cycle(cycle)
    assert depth_first_sort(range(3), cycle) == [0, 1, 2]
    assert depth_first_sort(range(3), [(2, 0), (0, 1), (2, 1)]) == [2, 0, 1]


def test_best_permutation_weighs_all_pairs_at_any_size():
    for size in (3, 12):
        odds = {(a, b): 2.0 if a > b else -2.0 for a, b in permutations(range(size), 2)}
        assert best_permutation(range(size), odds) == list(reversed(range(size)))
