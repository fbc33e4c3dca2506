"""Random zones and random moves: nothing is lost, nothing leaks, and nothing true is ruled out."""

import pickle
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import pytest

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.core.chance.scripted import Scripted
from playtest.core.pieces.zones import piles_of

SEEDS = range(120)


@dataclass
class State:
    zones: pt.Zones
    played: int = 0


def layout(seed, cards):
    luck = random.Random(seed)
    seats, names = luck.randint(1, 3), list("wxyz"[: luck.randint(2, 4)])
    zones = {}
    for name in names:
        each = luck.random() < 0.5
        start = [luck.choice(["a", "b", "c", 7]) for _ in range(luck.randint(0, cards))]
        zones[name] = pt.zone(
            Counter(start) if luck.random() < 0.3 else start,
            each=each,
            seen=luck.choice(["all", "nobody", "nobody", *["owner"] * 3 * each]),
            ordered=luck.random() < 0.5,
            refill=luck.choice(["", *(other for other in names if other != name)]),
        )
    for name, each in zones.items():
        if each.refill and zones[each.refill].ordered:
            zones[name] = each._replace(leave=luck.randint(0, 1))
    return seats, zones


class Anything(pt.Rules):
    """Its one move does whatever `act` says. Seat 0 decides, and the others watch."""

    act = None

    class Params(pt.Params):
        layout = pt.param(0)
        cards = pt.param(4)
        players = pt.param(1)

    def setup(self, chance):
        seats, zones = layout(self.params.layout, self.params.cards)
        return State(pt.Zones(seats, **zones))

    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("act")]

    def apply(self, state, move, chance, log):
        Anything.act(state.zones, chance)
        state.played += 1

    def scores(self, state):
        return [0] * self.params.players

    def result(self, state):
        return None


def game_of(seed, cards=4):
    return pt.load(Anything, layout=seed, cards=cards, players=layout(seed, cards)[0])


def places(zones):
    return [(pile.plan.name, pile.plan.owner) for pile in piles_of(zones)]


def some_action(zones, seats, luck):
    """What every seat can see being done. A named card is given by its place in the pile."""
    source, target = (luck.choice(places(zones)) for _ in range(2))
    seat, count, at = luck.randrange(seats), luck.randint(1, 3), luck.randrange(60)
    face_up, bottom = luck.random() < 0.25, luck.random() < 0.3
    kind = luck.choice(
        ["draw"] * 3 + ["move"] * 3 + ["all", "swap", "rotate", "shuffle", "show", "one", "look"]
    )

    def act(zones, chance):
        cards = zones[source]
        with suppress(pt.RulesError):  # no top to look at, or two shuffled piles
            if kind == "draw":
                zones.draw(source, target, chance, count, face_up=face_up)
            elif kind == "move" and cards:
                zones.move(cards[at % len(cards)], source, target, face_up=face_up, bottom=bottom)
            elif kind == "all":
                zones.move_all(source, target, face_up=face_up)
            elif kind == "swap":
                zones.swap(source, target)
            elif kind == "rotate":
                zones.rotate(source[0], count)
            elif kind == "shuffle":
                zones.shuffle(target, source)
            elif kind == "show":
                zones.show(source, to=seat)
            elif kind == "one" and cards:
                zones.show(source, cards[at % len(cards)], to=seat)
            elif kind == "look":
                zones.look(source, chance, count, to=seat)

    act.names_a_card, act.source = kind in ("move", "one"), source
    return act


def played(seed, cards=4, moves=25):
    """The rules, the seats, and each state with the action that comes next."""
    game, luck, chance = game_of(seed, cards), random.Random(seed), pt.Chance(seed)
    state = game.rules.setup(chance)
    for _ in range(moves):
        act = some_action(state.zones, game.seats, luck)
        yield game, state, act
        act(state.zones, chance)


def every_card(zones):
    return Counter(card for place in places(zones) for card in zones[place])


def deal(zones):
    return tuple(zones[place] for place in places(zones))


@pytest.mark.parametrize("seed", SEEDS)
def test_cards_are_conserved_and_imagined_deals_fit_the_observation(seed):
    at_first, luck = None, pt.Luck(seed)
    for game, state, _ in played(seed):
        rules, at_first = game.rules, at_first or every_card(state.zones)
        assert every_card(state.zones) == at_first
        for seat in range(game.seats):
            own = [state.zones[place] for place in places(state.zones) if place[1] == seat]
            assert state.zones.owned(seat) == Counter(card for cards in own for card in cards)
            seen = rules.observe(state, seat)
            imagined = rules.determinize(seen, luck)
            assert every_card(imagined.zones) == at_first
            assert rules.observe(imagined, seat) == seen
            for pile in piles_of(state.zones):
                if pile.plan.is_seen_by(seat):
                    place = pile.plan.name, pile.plan.owner
                    assert seen.zones[place] == state.zones[place]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_and_its_original_go_their_own_ways(seed):
    kept = []
    for game, state, act in played(seed):
        rules, before = game.rules, game.rules.position(state)
        act(rules.copy(state).zones, pt.Chance(1))
        assert rules.position(state) == before
        seen = rules.observe(state, 0)
        kept += [(rules.copy(state), before), (seen, rules.position(seen))]
        act(rules.determinize(seen, pt.Luck()).zones, pt.Chance(2))
    assert all(rules.position(each) == position for each, position in kept)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_position_and_a_pickle_keep_who_knows_what(seed):
    for game, state, _ in played(seed, moves=15):
        rules = game.rules
        loaded = rules.from_position(rules.position(state), pt.Chance())
        for other in (loaded, pickle.loads(pickle.dumps(state))):
            assert other == state
            assert all(
                rules.observe(other, s) == rules.observe(state, s) for s in range(game.seats)
            )


@pytest.mark.parametrize("seed", range(40))
def test_the_true_deal_is_among_those_that_a_seat_imagines(seed):
    """With so few cards, each possible deal has a chance of 1 in 720 or better."""
    luck = pt.Luck(seed)
    for game, state, _ in played(seed, cards=2, moves=12):
        for seat in range(game.seats):
            seen, true = game.rules.observe(state, seat), deal(state.zones)
            if every_card(seen.zones)["?"] <= 6:
                tries = (game.rules.determinize(seen, luck) for _ in range(15_000))
                assert any(deal(each.zones) == true for each in tries)


def shown(game, state, act, seat, luck_seed):
    """After the action: the cards that the seat witnessed, and all that the kit then shows it."""
    Anything.act = act
    match = pt.Match(game, luck_seed, position=game.rules.position(state))
    match.play("act")
    step = match.timeline.now
    seen = game.rules.observe(step.table.state, seat)
    heard = []
    zones = game.rules.copy(state).zones
    zones._notes = heard
    act(zones, Scripted(luck_seed, 0, step.outcomes))
    witnessed = [note.cards for note in heard if note.witnesses >> seat & 1]
    witnessed += [pile.listed() for pile in piles_of(zones) if pile.plan.is_seen_by(seat)]
    return witnessed, (seen, match.log(seat), scene_for(step, seat))


def is_taken_from_a_row(state, act):
    """Everyone sees where in a row a card is taken from, so that may differ between two deals."""
    pile = piles_of(state.zones)[places(state.zones).index(act.source)]
    return act.names_a_card and pile.plan.ordered and pile.end - pile.start < len(pile.cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_a_seat_cannot_know_changes_nothing_that_it_is_shown(seed):
    """Two deals that a seat cannot tell apart meet the same action, with different luck. If the
    seat witnesses the same faces in both, its observation, log and view must be the same."""
    luck, compared = pt.Luck(seed), 0
    for game, state, act in played(seed, moves=14):
        seat = game.seats - 1
        other = game.rules.determinize(game.rules.observe(state, seat), luck)
        if not is_taken_from_a_row(state, act):
            (faces, real), (its_faces, twin) = (
                shown(game, each, act, seat, n) for n, each in enumerate((state, other))
            )
            if faces == its_faces:
                compared += 1
                assert real == twin
    assert compared
