"""Asking chance twice draws twice, and two variants of a game still share their luck."""

from collections import Counter
from hashlib import blake2b

import pytest
from scipy import stats

import playtest as pt

CARDS = list("ABCDEF")


class Dealer(pt.Rules):
    """One seat, and one call of `deal` in each of six moves."""

    def setup(self, chance):
        return {"dealt": []}

    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("deal")]

    def apply(self, state, move, chance, log):
        state["dealt"].append(self.deal(state, chance))

    def scores(self, state):
        return [sum(CARDS.index(each[0]) * 6**n for n, each in enumerate(state["dealt"][:2]))]

    def result(self, state):
        return [1.0] if len(state["dealt"]) == 6 else None


class NewDeck(Dealer):
    def deal(self, state, chance):
        return pt.Deck(CARDS, hands=1).deal(0, chance, 2)


class NewBagWithCopies(Dealer):
    def deal(self, state, chance):
        return pt.Bag(CARDS * 2).draw(chance)


class TwoUnnamedDecks(Dealer):
    def setup(self, chance):
        return {"dealt": [], "decks": [pt.Deck(CARDS), pt.Deck(CARDS)]}

    def deal(self, state, chance):
        return state["decks"][len(state["dealt"]) % 2].draw(chance)


class Samples(Dealer):
    def deal(self, state, chance):
        return chance.sample(CARDS, 2, "hand")


class Draws(Dealer):
    def deal(self, state, chance):
        return chance.draw(CARDS)


class DrawsFromABagAndWithout(Dealer):
    def deal(self, state, chance):
        return chance.draw(CARDS) if state["dealt"] else pt.Bag(CARDS).draw(chance)


@pytest.mark.parametrize(
    "kind", [NewDeck, NewBagWithCopies, TwoUnnamedDecks, Samples, Draws, DrawsFromABagAndWithout]
)
def test_the_first_cards_of_two_deals_are_independent(kind):
    results = pt.simulate(kind, 1800, workers=1)
    pairs = Counter(results.games["score"])
    assert len(pairs) == 36
    assert stats.chisquare(list(pairs.values())).pvalue > 0.001
    assert [results.match(n).scores[0] for n in range(20)] == results.games["score"][:20].tolist()
    assert pt.check(kind, games=5).ok


@pytest.mark.parametrize("kind", [NewDeck, Samples])
def test_undo_branch_and_save_deal_the_same_again(tmp_path, kind):
    match = pt.Match(pt.load(kind), 4).finish()
    dealt = match.position()["dealt"]
    assert len({tuple(each) for each in dealt}) > 1
    match.save(tmp_path / "match.json")
    for other in (match.branch(), pt.Match.load(tmp_path / "match.json", game=kind)):
        other.goto(2)
        assert other.replay().match.finish().position()["dealt"] == dealt
        assert other.finish().position()["dealt"] == dealt


class Counting(pt.Deck):
    def draw(self, chance):
        self.drawn = getattr(self, "drawn", 0) + 1
        return super().draw(chance)


def test_a_deck_can_be_extended_and_its_items_changed_between_draws():
    deck, chance = Counting(CARDS, hands=1), pt.Chance()
    dealt = deck.deal(0, chance, 2)
    gone = deck.items.pop()
    assert sorted([*dealt, gone, *deck.deal(0, chance, 5)]) == CARDS
    assert (len(deck.hands[0]), deck.drawn) == (5, 7)


def keyed_order(cards, name):
    """As the manual gives it, for seed 0 and game 0."""

    def rank(card):
        digest = blake2b(f"0/0/{name}/0/{card}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "little")

    return sorted(cards, key=rank)


def test_a_list_of_what_is_left_keeps_the_order_of_its_bag():
    class Remade(Dealer):
        def deal(self, state, chance):
            return chance.draw(sorted(set(CARDS) - set(state["dealt"])))

    assert pt.Match(pt.load(Remade)).finish().position()["dealt"] == keyed_order(CARDS, "bag")


@pytest.mark.parametrize("seed", range(5))
def test_a_deck_and_a_bag_draw_as_a_zone_of_their_name_does(seed):
    cards = CARDS * 3
    zones = pt.Zones(1, deck=pt.zone(cards, seen="nobody"), out=pt.zone())
    drawn = zones.draw("deck", "out", pt.Chance(seed), len(cards))
    for piece in (pt.Deck(cards), pt.Bag(cards, name="deck")):
        chance = pt.Chance(seed)
        assert [piece.draw(chance) for _ in cards] == list(drawn)


def is_even(counts, outcomes):
    return len(counts) == outcomes and stats.chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("source", [pt.Chance, pt.Luck])
def test_dealing_again_until_the_set_up_is_legal_ends_and_favours_no_legal_deal(source):
    def legal_deal(chance):
        for _ in range(200):
            if "A" not in (hand := chance.sample(CARDS[:4], 2)):
                return tuple(hand)

    assert is_even(Counter(legal_deal(source(seed)) for seed in range(600)), 3 * 2)


def test_copies_of_an_item_are_drawn_one_by_one():
    orders = Counter("".join(pt.Chance(seed).sample("rrrb", 4)) for seed in range(800))
    assert is_even(orders, 4)


def test_an_item_that_was_left_out_of_a_draw_is_as_likely_as_any_when_it_is_back():
    def last_draw(chance):
        left = sorted(set("abcdx") - {chance.draw("abcdx")})
        aside = left.pop()
        left.remove(chance.draw(left))
        return chance.draw([*left, aside]) == aside

    wins = sum(last_draw(pt.Chance(seed)) for seed in range(900))
    assert stats.binomtest(wins, 900, 1 / 3).pvalue > 0.001


def test_a_deal_that_only_one_variant_makes_shifts_no_later_round():
    class Mulligan(Samples):
        def deal(self, state, chance):
            if len(state["dealt"]) == 1:
                super().deal(state, chance)
            return super().deal(state, chance)

    one, other = (
        pt.Match(pt.load(kind), 5).finish().position()["dealt"] for kind in (Samples, Mulligan)
    )
    assert (one[0], one[2:]) == (other[0], other[2:])
    assert len({tuple(hand) for hand in one[2:]}) > 1


@pytest.mark.parametrize("source", [pt.Chance, pt.Luck])
def test_a_peek_shows_what_is_drawn_next(source):
    for seed in range(20):
        chance = source(seed)
        top = chance.peek(CARDS, 3)
        assert chance.peek(CARDS, 9)[:3] == top
        chance.draw(["another", "bag"])
        assert chance.draw(CARDS) == top[0]
        assert chance.sample([card for card in CARDS if card != top[0]], 2) == top[1:]
    assert chance.peek([]) == []


def test_a_forced_peek_holds_in_a_later_move_and_in_a_saved_match(tmp_path):
    class Scry(Dealer):
        def deal(self, state, chance):
            return chance.draw(CARDS) if state["dealt"] else chance.peek(CARDS)[0]

    for card in "AB":
        match = pt.Match(pt.load(Scry))
        match.play("deal", outcomes=[card])
        match.save(tmp_path / "match.json")
        match = pt.Match.load(tmp_path / "match.json", game=Scry)
        match.play("deal")
        assert match.log()[1::2] == [f"On top of bag: {card}.", f"Drawn from bag: {card}."]
