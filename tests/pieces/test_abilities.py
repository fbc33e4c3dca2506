"""Effects with words and resources, and abilities that wait for their time."""

from functools import cached_property

import pytest

import playtest as pt

GOODS = pt.Resources(["wood", "ore"])
effects = pt.Effects(
    "state", "seat", events={"buy": "Whenever you buy {what}", "attack": ""}, resources=GOODS
)


@effects.register
def gain(state, seat, goods: pt.Amount):
    """Gain {goods}."""
    state["stock"].gain(seat, goods)


@effects.register
def on_buy(state, seat, colour: str, n):
    """Score {n} on a {colour} card."""
    state["heard"].append((colour, n))


@effects.register
def swap(state, seat, gives: pt.Amount, gets: pt.Amount):
    state["heard"].append((gives, gets))


@effects.register
def count(state, seat, n):
    """Count {n}."""
    state["heard"].append((seat, n))
    return n


@effects.register
def ponder(state, seat):
    state["turns"].ask(seat, "ponder")


@effects.register
def block(state, seat):
    state["turns"].cancel(seat, "hit")


CARDS = {
    "A": ("red", "when buy: count 1; when buy blue: count 2; always: count 10"),
    "B": ("blue", "count 3; whenever buy: ponder; when buy: count 4; always red: count 20"),
    "C": ("blue", "at end: count 5; at the end: count 6"),
    "Shield": ("red", "reply to attack: block"),
}


class Town(pt.Rules):
    Content = {
        "cards": pt.table(
            [{"id": id, "kind": kind, "effect": text} for id, (kind, text) in CARDS.items()],
            {"id": str, "kind": str, "effect": effects},
        )
    }

    @cached_property
    def abilities(self):
        return pt.Abilities(self, "town")

    def setup(self, chance):
        zones = pt.Zones(
            3, town=pt.zone(each=True, ordered=True), hand=pt.zone(each=True, seen="owner")
        )
        return {"zones": zones, "turns": pt.Turns(3), "stock": pt.Stock(3, GOODS), "heard": []}

    def player(self, state):
        return state["turns"].decider

    def moves(self, state):
        if state["turns"].asked == "react":
            return self.abilities.reactions(state)
        return (
            [pt.Move("go on")]
            if state["turns"].asked
            else [*pt.Move.each("buy", CARDS), pt.Move("attack")]
        )

    def apply(self, state, move, chance, log):
        for seat, step in self.abilities.resolve(state, move, chance, log):
            if step.kind == "buy":
                self.abilities.trigger(state, "buy", step.args[0], seats=range(3))
                self.abilities.play(state, seat, step.args[0])
            elif step.kind == "attack":
                self.abilities.ask_reactions(state, "attack")
                for rival in state["turns"].rivals:
                    state["turns"].later(rival, "hit")
            elif step.kind == "hit":
                state["heard"].append((seat, "hit"))

    def scores(self, state):
        return [0, 0, 0]

    def result(self, state):
        return None


def in_town(seat=0, **zones):
    zones = {"town": [[], [], []], "hand": [[], [], []], **zones}
    return pt.Match(pt.load(Town), position={"zones": zones, "turns": {"seat": seat}})


@pytest.mark.parametrize(
    ("cell", "heard", "words"),
    [
        ("on_buy red 1", ("red", 1), "Score 1 on a red card."),
        ("On buy red 1", ("red", 1), "Score 1 on a red card."),
        ('on_buy("deep red", 1)', ("deep red", 1), "Score 1 on a deep red card."),
        ("swap 2 wood, ore 1 ore", ("2 wood, ore", "1 ore"), "swap 2 wood, ore 1 ore"),
    ],
)
def test_an_effect_takes_words_and_amounts(cell, heard, words):
    effects.run(cell, state := {"heard": []}, 0)
    assert (state["heard"], effects.describe(cell)) == ([heard], words)


def test_abilities_are_put_in_words_and_wait_for_their_time():
    cell = "gain 2 wood; when buy ore: gain ore; always red: count 1; at end: count 2"
    said = "Gain 2 wood. Whenever you buy ore: gain 1 ore. For red: count 1. At the end: count 2."
    assert (effects.describe(cell), effects.parts(cell)) == (said, ["gain 2 wood"])


@pytest.mark.parametrize(
    ("cell", "hint"),
    [
        ("count twice", "For a word, declare that argument as str"),
        ("gain 2 wod", 'Did you mean "wood"'),
        ("when bye: count 1", 'Did you mean "buy"'),
        ("Gain two points for each red card", "not written yet"),
        ("Later: think of something", "not written yet"),
        ("when buy redd: count 1", 'waits for "redd", which no card has. Did you mean "red"'),
    ],
)
def test_a_cell_that_can_do_nothing_gets_a_notice(cell, hint):
    with pytest.warns(pt.Notice, match=hint):
        pt.load(Town, cards=[{"id": "A", "kind": "red", "effect": cell}])


def test_triggers_go_in_the_order_of_play_and_a_question_holds_them_up():
    match = in_town(1, town=[["A"], ["B", "A"], ["A"]])
    match.play("buy B")
    assert (match.position()["heard"], match.player) == ([], 1)
    match = pt.Match(match.game, position=match.position())
    match.play('"go on"')
    assert match.position()["heard"] == [
        [1, 4],
        [1, 1],
        [1, 2],
        [2, 1],
        [2, 2],
        [0, 1],
        [0, 2],
        [1, 3],
    ]
    assert "A takes effect for seat 2." in str(match.log())


def test_modifiers_and_scores_are_summed_over_the_cards_in_play():
    table = in_town(town=[["A", "B", "C", "C"], [], []]).timeline.now.table
    abilities, state = table.rules.abilities, table.state
    assert [abilities.modifier(state, 0, "count", about) for about in ((), "red", "A", "B")] == [
        10,
        30,
        30,
        10,
    ]
    assert abilities.modifiers(state, 0, "count", "AB") == {"A": 30, "B": 10}
    assert (abilities.score(state, 0), abilities.score(state, 1)) == (22, 0)
    with pytest.raises(pt.RulesError, match='no event "sell"'):
        abilities.trigger(state, "sell")


def test_everyone_is_asked_to_react_so_that_asking_gives_nothing_away():
    logs = []
    for hand in ([[], ["Shield"], ["C"]], [[], ["C"], ["Shield"]]):
        match = in_town(hand=hand)
        for move in ("attack", "pass", "pass"):
            match.play(move)
        logs.append(str(match.log(0)))
    assert logs[0] == logs[1]
    match.undo()
    match.play("react Shield")
    assert match.position()["heard"] == [[1, "hit"]]
