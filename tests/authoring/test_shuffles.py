"""A new piece is a new shuffle, and a game that was right keeps its draws."""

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


@pytest.mark.parametrize("kind", [NewDeck, NewBagWithCopies, TwoUnnamedDecks])
def test_the_first_cards_of_two_pieces_are_independent(kind):
    results = pt.simulate(kind, 1800, workers=1)
    pairs = Counter(results.games["score"])
    assert len(pairs) == 36
    assert stats.chisquare(list(pairs.values())).pvalue > 0.001
    assert [results.match(n).scores[0] for n in range(20)] == results.games["score"][:20].tolist()
    assert pt.check(kind, games=5).ok


def test_undo_branch_and_save_deal_the_same_again(tmp_path):
    match = pt.Match(pt.load(NewDeck), 4).finish()
    dealt = match.position()["dealt"]
    assert len({tuple(each) for each in dealt}) > 1
    match.save(tmp_path / "match.json")
    for other in (match.branch(), pt.Match.load(tmp_path / "match.json", game=NewDeck)):
        other.goto(2)
        assert other.replay().match.finish().position()["dealt"] == dealt
        assert other.finish().position()["dealt"] == dealt


class Counting(pt.Deck):
    def draw(self, chance):
        self.drawn = getattr(self, "drawn", 0) + 1
        return super().draw(chance)


def test_a_deck_can_be_extended_and_its_items_changed_between_draws():
    deck, chance, order = Counting(CARDS, hands=1), pt.Chance(), keyed_order(CARDS, "deck")
    deck.deal(0, chance, 2)
    deck.items.remove(order[2])
    assert (deck.deal(0, chance, 1), deck.hands[0][:2], deck.drawn) == ([order[3]], order[:2], 3)


def keyed_order(cards, name):
    """As the manual gives it, for seed 0 and game 0."""

    def rank(card):
        digest = blake2b(f"0/0/{name}/0/{card}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "little")

    return sorted(cards, key=rank)


def test_unnamed_decks_of_other_cards_and_a_bag_made_of_what_is_left_keep_their_draws():
    class Apart(TwoUnnamedDecks):
        def setup(self, chance):
            return {"dealt": [], "decks": [pt.Deck("ABC"), pt.Deck("DEF")]}

    class Remade(Dealer):
        def deal(self, state, chance):
            return pt.Bag(set(CARDS) - set(state["dealt"])).draw(chance)

    dealt = pt.Match(pt.load(Apart)).finish().position()["dealt"]
    assert (dealt[::2], dealt[1::2]) == (keyed_order("ABC", "deck"), keyed_order("DEF", "deck"))
    assert pt.Match(pt.load(Remade)).finish().position()["dealt"] == keyed_order(CARDS, "bag")


def test_a_bare_call_might_be_a_peek_so_it_keeps_its_draws_and_check_reports_it():
    class Samples(Dealer):
        def deal(self, state, chance):
            return chance.sample(CARDS, 2, "hand")

    class Shuffles(Dealer):
        def deal(self, state, chance):
            return chance.sample(CARDS, 2, "hand", shuffle=len(state["dealt"]))

    dealt = pt.Match(pt.load(Samples)).finish().position()["dealt"]
    assert dealt == [keyed_order(CARDS, "hand")[:2]] * 6
    [fault] = pt.check(Samples, games=5).faults
    assert (fault.kind, '"hand"' in fault.message, len(fault.moves)) == ("same draw", True, 2)
    assert pt.check(Shuffles, games=5).ok
