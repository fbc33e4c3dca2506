import uuid
from pathlib import Path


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
