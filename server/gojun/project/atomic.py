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
        status = target.stat() if target.exists() else None
        if status and (reason := _obstacle(target, status)):
            raise GojunError(f"{path}: not written: {reason}")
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


def _obstacle(path: Path, status: os.stat_result) -> str | None:
    if not stat.S_ISREG(status.st_mode):
        return "it is not a regular file"
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        return "it is read-only"
    if status.st_nlink > 1:
        return "it has hard links, which would keep the old text"
    return None
