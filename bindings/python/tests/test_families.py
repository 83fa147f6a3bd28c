"""A family acts as a sequence of tuples. itertools says what they should be."""

import itertools
import math
import operator

import pytest

import ways


def derangements(n):
    orders = itertools.permutations(range(1, n + 1))
    return [order for order in orders if all(i != x for i, x in enumerate(order, 1))]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("perm 5 where fixed = 0", derangements(5)),
        ("choose 3 of 6", list(itertools.combinations(range(1, 7), 3))),
        ('words 3 of "AB"', list(itertools.product("AB", repeat=3))),
        ("subsets 2", [(), (1,), (2,), (1, 2)]),
        ("groups 2", [((1, 2),), ((1,), (2,))]),
        ("perm 0", [()]),
        ("perm 3 where fixed = 2", []),
    ],
)
def test_a_family_is_a_sequence(text, members):
    family = ways.family(text)
    assert list(family) == members
    assert list(reversed(family)) == members[::-1]
    assert family[1::2] == members[1::2]
    assert (family.count(), len(family), bool(family)) == (len(members),) * 2 + (bool(members),)
    for position, member in enumerate(members):
        assert family[position] == family[position - len(members)] == member
        assert member in family
        assert family.index(member) == position
    for outside in (len(members), -len(members) - 1):
        with pytest.raises(IndexError):
            family[outside]


def test_members_are_right_across_many_batches():
    assert list(ways.family("perm 8")) == list(itertools.permutations(range(1, 9)))


def test_members_are_right_after_the_kept_tails_have_filled_their_room():
    ours = itertools.islice(ways.family("choose 3 of 900"), 1_000_000)
    assert all(map(operator.eq, ours, itertools.combinations(range(1, 901), 3)))


@pytest.mark.parametrize(
    "text",
    [
        "perm 7 where fixed = 0",
        "perm 7 where inversions mod 3 = 1 and it[it[1]] != 2",
        "perm 7 skip 1001 limit 2003",
        "perm 300 limit 1000",
        'perm "MISSISSIPP"',
        "perm 0..5 of 6",
        "perm 6 up to rotation",
        "words 7 of 3 where sum = 14",
        "subsets 11",
        "choose 5 of 14 where sum mod 4 = 0",
        "compositions 12",
        "partitions 24",
        "numbers 1..3000 where sum = 11",
        "distribute 9 identical into 5",
    ],
)
def test_a_loop_gives_the_members_that_positions_do(text):
    family = ways.family(text)
    members = list(family)
    assert len(members) == len(set(members)) == family.count()
    for position in range(0, len(members), 1 + len(members) // 100):
        assert members[position] == family[position]


@pytest.mark.parametrize("stranger", [(1, 2, 3), (2, 3), ("a", 1, 2), (2, 3, 0.5), (None,), 7])
def test_a_stranger_is_no_member(stranger):
    family = ways.family("perm 3 where fixed = 0")
    assert stranger not in family
    with pytest.raises(ValueError, match="is not in"):
        family.index(stranger)


def test_a_huge_family_is_lazy():
    family = ways.family("perm n", n=100)
    backwards = tuple(range(100, 0, -1))
    assert next(iter(family)) == backwards[::-1]
    assert family[-1] == backwards
    assert family.index(backwards) + 1 == family.count() == math.factorial(100)


def test_quick_members_do_not_wait_behind_a_slow_one():
    slow = "count(n in 1..10^18: isqrt(n) mod 7 = (n + k) mod 5) > 0"
    text = "numbers 1..9 where wanted(value)"
    session = ways.Session()
    session.run(f"let wanted(k) = if k <= 5 then true else {slow}")
    assert list(itertools.islice(session.family(text), 5)) == [(k,) for k in range(1, 6)]
    assert session.run("6 * 7") == 42


def test_an_error_comes_after_the_members_before_it():
    session = ways.Session(max_depth=50)
    session.run("let sink(k) = if k < 4 then true else sink(k + 1)")
    members = iter(session.family("words 1 of 9 where sink(first)"))
    assert list(itertools.islice(members, 3)) == [(1,), (2,), (3,)]
    with pytest.raises(ways.Error, match="50"):
        next(members)
    assert list(members) == []


def test_a_seed_gives_the_sample_of_the_language():
    family = ways.family("perm 20 where fixed = 0")
    assert family.sample(3, seed=7) == ways.run("sample 3 of perm 20 where fixed = 0 seed 7")
    assert all(member in family for member in family.sample(3))
    with pytest.raises(ValueError):
        family.sample(-1)


def test_only_a_family_is_a_family():
    with pytest.raises(ways.Error, match="family"):
        ways.family("perm 3; perm 4")
