"""Every file that the kit writes for the user: whole, or not at all."""

import errno
import os
import stat
import sys
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import PlaytestError
from .language import tr

_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def writing_to(path: object, kind: type[PlaytestError] = PlaytestError) -> Iterator[None]:
    """A failing disk is something that the user can mend, so it is told as such."""
    try:
        yield
    except OSError as error:
        raise kind(
            tr("Cannot write {path}: {why}.", path=path, why=error.strerror or error)
        ) from None


def write_new(path: Path, data: bytes, overwrite: bool = False) -> None:
    """Write a file for the user. One that is already there is theirs, unless they say otherwise."""
    check_new(path := path.expanduser(), overwrite)
    with writing_to(path):
        write_whole(path, data)


def check_new(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path.expanduser()) and not overwrite:
        said = tr("{path} already exists, and is left as it is. Choose another name.", path=path)
        raise PlaytestError(said)


def make_folder(folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)


def check_writable(path: Path) -> None:
    """Before slow work, whose result would otherwise be refused at its end."""
    with writing_to(path):
        refuse_read_only(path.expanduser())


def refuse_read_only(path: Path) -> None:
    """The system would let a rename replace a read-only file, and let root write to any."""
    if path.exists():
        if not (path.stat().st_mode & _MAY_WRITE and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, tr("it is read-only"))
    # Windows marks folders as read-only for other purposes.
    elif sys.platform != "win32" and not path.absolute().parent.stat().st_mode & _MAY_WRITE:
        raise PermissionError(errno.EACCES, tr("its folder is read-only"))


def write_whole(path: Path, data: bytes) -> None:
    """Write the file whole, or leave what was there. A file that is replaced keeps its mode."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which cannot be replaced
        path.write_bytes(data)
    else:
        write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """None takes its place until all are on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            target = Path(os.path.realpath(path))
            drafts[target] = target.with_name(f".{uuid.uuid4().hex}.tmp")
            _write_draft(drafts[target], target, data)
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _write_draft(draft: Path, target: Path, data: bytes) -> None:
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    refuse_read_only(target)
    refuse_read_only(draft)
    with draft.open("xb") as file:
        if target.exists():  # first, so that what is private is never open to others
            _copy_permissions(target.stat(), draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # some disks say only now that they are full


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    """As far as they can be: only root may give a file away, and some disks have no modes."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
