import os
import uuid
from pathlib import Path

from .errors import PlaytestError


def write_new(path: Path, data: bytes, overwrite: bool = False) -> None:
    """Write a file for the user. One that is already there is theirs, unless they say otherwise."""
    path = path.expanduser()
    if os.path.lexists(path) and not overwrite:
        raise PlaytestError(f"{path} already exists, and is left as it is. Choose another name.")
    try:
        write_whole(path, data)
    except OSError as error:
        raise PlaytestError(f"Cannot write {path}: {error.strerror}.") from None


def write_whole(path: Path, data: bytes) -> None:
    """Write the file whole, or leave what was there."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which cannot be replaced
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()
