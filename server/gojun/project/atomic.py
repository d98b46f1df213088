"""Replace a file's bytes all at once, or not at all."""

import os
import shutil
import stat
from pathlib import Path

from gojun.errors import GojunError
from gojun.project.text import accessing


def replace_bytes(path: Path, old: bytes | None, new: bytes) -> None:
    """Write `new` where the file still holds `old` (None: where there is no file).

    A link stays a link, and the file keeps its owner and permissions.
    """
    with accessing(f"{path}: not written"):
        target = path.resolve()
        status = writable(path) if path.exists() else None
        draft = target.with_name(f".gojun-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                if status:
                    own = draft.stat()
                    if (own.st_uid, own.st_gid) != (status.st_uid, status.st_gid):  # not Windows
                        shutil.chown(draft, status.st_uid, status.st_gid)
                    shutil.copystat(target, draft)
                stream.write(new)
                stream.flush()
                os.fsync(stream.fileno())
            if (target.read_bytes() if target.exists() else None) != old:
                raise GojunError(f"{path}: not written: it has changed since gojun read it")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def writable(path: Path) -> os.stat_result:
    """The status of a file that can be replaced with no other effect."""
    with accessing(path):
        status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        reason = "it is not a regular file"
    elif not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        reason = "it is read-only"
    elif status.st_nlink > 1:
        reason = "it has hard links, which would keep the old text"
    else:
        return status
    raise GojunError(f"{path}: not written: {reason}")
