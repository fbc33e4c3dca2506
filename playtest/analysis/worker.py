"""The function that a worker is sent. It travels as its module and its name.

Workers of other versions must find it too, if only to refuse the games. So its module, its name and
its first argument never change, wherever the work itself is done.
"""

from ..running import worker


def work(
    version: str, key: str, pickled: bytes | None, first: int, count: int, run: str = ""
) -> worker.Batch | worker.Failure | None:
    return worker.work(version, key, pickled, first, count, run)
