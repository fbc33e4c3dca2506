"""A run's folder, after a failing disk, a careless hand or a kill."""

import random
import shutil
import warnings
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
from failing_disk import room_for
from pandas.testing import assert_frame_equal
from toys import Forage

import playtest as pt

SAVED = Path(__file__).resolve().parents[1] / "saved"


class Lucky(Forage):
    """On seed 0, the first two games score whole points, and only later ones have a `jackpot`."""

    def scores(self, state):
        return [n + 0.5 for n in state["scores"]] if state["scores"][0] > 27 else state["scores"]

    def facts(self, state, log):
        late = {"jackpot": [1, 2], "lucky": [True, False], "title": ["hero", "fool"]}
        return late if state["scores"][0] > 27 else {}


def play(games, out=None, game=Lucky):
    return pt.simulate(game, games, bots="random", out=out, workers=1)


def in_parts(out, *ends, game=Forage):
    for end in ends:
        results = play(end, out, game)
    return results


def same(a, b):
    assert_frame_equal(a.games, b.games)
    assert_frame_equal(a.curves, b.curves)
    assert (a.tables.keys(), repr(a)) == (b.tables.keys(), repr(b))
    for name in a.tables:
        assert_frame_equal(a.tables[name], b.tables[name])


def stamps(folder):
    return {p: (p.stat().st_ino, p.stat().st_mtime_ns) for p in folder.glob("*/*.parquet")}


def one_schema(folder):
    return all(
        len({frozenset(pq.read_schema(path)) for path in (folder / table).glob("*.parquet")}) == 1
        for table in ("games", "curves")
    )


def zeros_in_the_middle(path):
    data = path.read_bytes()
    path.write_bytes(data[:20] + bytes(200) + data[220:])
    assert pq.read_metadata(path)


HARMS = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
    "footer intact": zeros_in_the_middle,
    "another part": lambda path: shutil.copy(path.with_name("part-00000008.parquet"), path),
}


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("part", ["games/part-00000000", "curves/part-00000004"])
def test_only_the_damaged_games_are_played_again(tmp_path, part, harm):
    in_parts(tmp_path, 4, 8, 12)
    good = {path: stamp for path, stamp in stamps(tmp_path).items() if path.stem not in part}
    HARMS[harm](tmp_path / f"{part}.parquet")
    with pytest.warns(pt.Notice, match=Path(part).name):
        results = play(12, tmp_path, Forage)
    assert good.items() <= stamps(tmp_path).items()
    same(results, play(12, game=Forage))


def test_several_gaps_are_filled_and_the_run_goes_on(tmp_path):
    in_parts(tmp_path, 2, 4, 6, 8, 10, game="uchropolis")
    for first in (2, 6):
        (tmp_path / f"games/part-{first:08}.parquet").write_bytes(b"PAR1")
    with pytest.raises(pt.ParameterError, match="already holds 10 games"):
        play(5, tmp_path, "uchropolis")
    with pytest.warns(pt.Notice, match="00000002.*00000006"):
        same(play(11, tmp_path, "uchropolis"), play(11, game="uchropolis"))


def test_no_flipped_bit_changes_a_result(tmp_path):
    whole, luck = play(2, game="uchropolis"), random.Random(0)
    play(2, tmp_path, "uchropolis")
    for path in sorted(stamps(tmp_path)) * 20:
        data = bytearray(path.read_bytes())
        data[luck.randrange(len(data))] ^= 1 << luck.randrange(8)
        path.write_bytes(data)
        same(play(2, tmp_path, "uchropolis"), whole)


@pytest.mark.parametrize("harm", HARMS)
def test_a_part_damaged_before_it_is_read_is_named(tmp_path, harm):
    results = in_parts(tmp_path, 4, 8, 12)
    HARMS[harm](tmp_path / "curves/part-00000004.parquet")
    with pytest.raises(pt.PlaytestError, match=r"part-00000004.parquet is .* same call again"):
        _ = results.curves
    play(15, tmp_path, Forage)
    same(results, play(12, game=Forage))


def test_the_parts_share_their_columns_and_types(tmp_path):
    early = play(2, tmp_path)
    assert "jackpot" not in play(2).games
    results = in_parts(tmp_path, *range(3, 21), game=Lucky)
    assert one_schema(tmp_path)
    assert_frame_equal(pd.read_parquet(tmp_path / "curves"), results.curves)
    read = pd.read_parquet(tmp_path / "games")
    assert (read.score % 1 == 0.5).any()
    assert set(read.title.dropna()) == {"hero", "fool"}
    numbers = results.games.drop(columns="title")
    assert_frame_equal(read[numbers.columns], numbers, check_dtype=False)
    assert "jackpot" not in early.games


def test_a_kill_at_any_write_loses_no_finished_part(tmp_path, monkeypatch):
    class Killed(BaseException):
        pass

    class Numbers(Lucky):
        def facts(self, state, log):
            return {"jackpot": [1, 2]} if state["scores"][0] > 27 else {}

    replace, whole = Path.replace, play(40, game=Numbers)
    for writes in range(6):  # two files of the new part, and four of the earlier ones
        folder, allowed = tmp_path / str(writes), iter(range(writes))
        in_parts(folder, 1, 2, game=Numbers)

        def dying(draft, target, allowed=allowed):
            if next(allowed, None) is None:
                raise Killed
            return replace(draft, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            with pytest.raises(Killed):
                play(40, folder, Numbers)
        with warnings.catch_warnings():
            warnings.simplefilter("error", pt.Notice)
            same(play(40, folder, Numbers), whole)
        assert one_schema(folder)


def test_a_column_of_no_one_type_is_named_and_the_run_still_opens(tmp_path):
    class Titled(Lucky):
        def facts(self, state, log):
            return {"title": ["hero", "fool"] if state["scores"][0] > 27 else [0, 0]}

    with pytest.warns(pt.Notice, match='"title" holds values of several types'):
        results = in_parts(tmp_path, *range(1, 21), game=Titled)
    assert set(results.games.title) == {0, "hero", "fool"}


def test_a_full_disk_stops_the_run_and_spares_its_parts(tmp_path):
    in_parts(tmp_path, 4)
    before = stamps(tmp_path)
    with room_for(500), pytest.raises(pt.PlaytestError, match=r"Cannot write .*part-00000004"):
        play(8, tmp_path, Forage)
    assert stamps(tmp_path) == before
    same(play(8, tmp_path, Forage), play(8, game=Forage))


def test_a_part_that_may_not_be_read_is_not_taken_for_damaged(tmp_path, monkeypatch):
    in_parts(tmp_path, 4, 8)
    before, read = stamps(tmp_path), Path.read_bytes

    def forbidden(path):
        if path.suffix == ".parquet":
            raise PermissionError(13, "Permission denied")
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", forbidden)
    with pytest.raises(pt.PlaytestError, match=r"part-00000000.parquet: Permission denied"):
        play(8, tmp_path, Forage)
    assert stamps(tmp_path) == before


def test_an_interrupt_in_a_gap_gives_the_games_before_it(tmp_path, monkeypatch):
    in_parts(tmp_path, 4, 8, 12)
    (tmp_path / "games/part-00000004.parquet").unlink()

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("playtest.running.batches.Games.run", interrupt)
        with pytest.raises(KeyboardInterrupt) as caught:
            play(12, tmp_path, Forage)
    same(caught.value.results, play(4, game=Forage))
    assert (tmp_path / "games/part-00000008.parquet").exists()


def test_a_read_only_part_is_not_written_again(tmp_path):
    class Halves(Lucky):
        def facts(self, state, log):
            return {}

    play(2, tmp_path, Halves)
    first = tmp_path / "games/part-00000000.parquet"
    first.chmod(0o444)
    before = stamps(tmp_path)[first]
    with pytest.warns(pt.Notice, match="part-00000000.parquet: it is read-only"):
        same(play(40, tmp_path, Halves), play(40, game=Halves))
    assert stamps(tmp_path)[first] == before
