"""Playtest board games in Jupyter: change a rule, see what it does, know whether to believe it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core import provided

__version__ = "0.3.0"

# Names load on first use, so that `import playtest` and worker processes start quickly.
_HOMES = {
    "analysis.appraisal.appraise": ["appraise"],
    "analysis.appraisal.curve.price_list": ["price_list"],
    "analysis.balancing.balance": ["balance"],
    "analysis.compare": ["compare"],
    "analysis.forecast": ["forecast"],
    "analysis.heat_maps.heat_map": ["heat_map"],
    "analysis.matchups.matchups": ["matchups"],
    "analysis.report": ["report"],
    "analysis.restrict": ["restrict"],
    "analysis.sensitivity": ["sensitivity"],
    "analysis.sweep": ["sweep"],
    "analysis.tournament": ["tournament", "ladder"],
    "analysis.train": ["train"],
    "analysis.tuning.tune": ["tune"],
    "analysis.read_run": ["read_run"],
    "analysis.results": ["Results"],
    "analysis.simulate": ["simulate"],
    "api.game": ["Game", "load"],
    "api.match": ["Match"],
    "api.registry": ["available"],
    "environment.adapter": ["as_pettingzoo"],
    "learning.player": ["Learned"],
    "core.bot": ["Bot", "Reason"],
    "core.language": ["language", "set_language"],
    "content.declared": ["table", "network", "grid"],
    "content.effects": ["Effects"],
    "content.abilities": ["Abilities"],
    "checking.check": ["check"],
    "printing.pdf": ["print_and_play"],
    "sharing.share": ["share"],
    "analysis.plays.reading": ["read_plays"],
    "analysis.pace": ["pace"],
    "analysis.reviews.review": ["review"],
    "core.chance.chance": ["Chance", "Luck"],
    "core.log": ["Log"],
    "core.pieces": [
        *("Bag", "Deck", "Sealed", "Turns", "Zones", "zone"),
        *("Amount", "Resources", "Stock", "Board", "hexagons", "squares", "Dice"),
    ],
    "core.chance.dice": ["Die"],
    "core.errors": [
        *("PlaytestError", "ParameterError", "ContentError"),
        *("IllegalMove", "RecordError", "RulesError", "Notice"),
    ],
    "core.move": ["Move"],
    "core.params": ["Params", "param"],
    "core.result": ["Ending", "Result", "UNFINISHED", "highest_wins"],
    "core.rules": ["Rules"],
    "core.shipped": ["build"],
    "widgets.model.script": ["Cue"],
    "widgets.workbench": ["Workbench"],
}
__all__ = ["scene", "testing", *(name for names in _HOMES.values() for name in names)]

if TYPE_CHECKING:
    from . import scene as scene
    from . import testing as testing
    from .analysis.appraisal.appraise import appraise as appraise
    from .analysis.appraisal.curve.price_list import price_list as price_list
    from .analysis.balancing.balance import balance as balance
    from .analysis.compare import compare as compare
    from .analysis.forecast import forecast as forecast
    from .analysis.heat_maps.heat_map import heat_map as heat_map
    from .analysis.matchups.matchups import matchups as matchups
    from .analysis.pace import pace as pace
    from .analysis.plays.reading import read_plays as read_plays
    from .analysis.read_run import read_run as read_run
    from .analysis.report import report as report
    from .analysis.restrict import restrict as restrict
    from .analysis.results import Results as Results
    from .analysis.reviews.review import review as review
    from .analysis.sensitivity import sensitivity as sensitivity
    from .analysis.simulate import simulate as simulate
    from .analysis.sweep import sweep as sweep
    from .analysis.tournament import ladder as ladder
    from .analysis.tournament import tournament as tournament
    from .analysis.train import train as train
    from .analysis.tuning.tune import tune as tune
    from .api.game import Game as Game
    from .api.game import load as load
    from .api.match import Match as Match
    from .api.registry import available as available
    from .checking.check import check as check
    from .content.abilities import Abilities as Abilities
    from .content.declared import grid as grid
    from .content.declared import network as network
    from .content.declared import table as table
    from .content.effects import Effects as Effects
    from .core.bot import Bot as Bot
    from .core.bot import Reason as Reason
    from .core.chance.chance import Chance as Chance
    from .core.chance.chance import Luck as Luck
    from .core.chance.dice import Die as Die
    from .core.errors import ContentError as ContentError
    from .core.errors import IllegalMove as IllegalMove
    from .core.errors import Notice as Notice
    from .core.errors import ParameterError as ParameterError
    from .core.errors import PlaytestError as PlaytestError
    from .core.errors import RecordError as RecordError
    from .core.errors import RulesError as RulesError
    from .core.language import language as language
    from .core.language import set_language as set_language
    from .core.log import Log as Log
    from .core.move import Move as Move
    from .core.params import Params as Params
    from .core.params import param as param
    from .core.pieces import Amount as Amount
    from .core.pieces import Bag as Bag
    from .core.pieces import Board as Board
    from .core.pieces import Deck as Deck
    from .core.pieces import Dice as Dice
    from .core.pieces import Resources as Resources
    from .core.pieces import Sealed as Sealed
    from .core.pieces import Stock as Stock
    from .core.pieces import Turns as Turns
    from .core.pieces import Zones as Zones
    from .core.pieces import hexagons as hexagons
    from .core.pieces import squares as squares
    from .core.pieces import zone as zone
    from .core.result import UNFINISHED as UNFINISHED
    from .core.result import Ending as Ending
    from .core.result import Result as Result
    from .core.result import highest_wins as highest_wins
    from .core.rules import Rules as Rules
    from .core.shipped import build as build
    from .environment.adapter import as_pettingzoo as as_pettingzoo
    from .learning.player import Learned as Learned
    from .printing.pdf import print_and_play as print_and_play
    from .sharing.share import share as share
    from .widgets.model.script import Cue as Cue
    from .widgets.workbench import Workbench as Workbench


def _trainer() -> Any:
    from .casting.casting import Casting

    return Casting()


def _describer() -> Any:
    from .analysis import training

    return training


provided.trainer, provided.describer = _trainer, _describer


def __getattr__(name: str) -> Any:
    if name in ("scene", "testing"):
        return import_module(f"{__name__}.{name}")
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = value = getattr(import_module(f"{__name__}.{home}"), name)
            return value
    raise AttributeError(f"module 'playtest' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__"])
