"""The log, on standard error. It says what failed and where, and never with which text."""

import logging
import traceback


class _WithoutText(logging.Formatter):
    """Leaves out a message's arguments and an exception's words: either may quote a manuscript."""

    def format(self, record: logging.LogRecord) -> str:
        # Other libraries, asyncio for one, put the values into the message itself.
        is_template = record.name.startswith(("gojun", "pygls")) and isinstance(record.msg, str)
        lines = [f"{record.levelname} {record.name}: {record.msg if is_template else ''}\n"]
        error = record.exc_info[1] if record.exc_info else None
        if error is not None:
            lines += [*traceback.format_tb(error.__traceback__), type(error).__name__]
        return "".join(lines).rstrip()


def start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutText())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    # pygls warns of what is routine, such as a cancellation that comes after the answer.
    logging.getLogger("pygls").setLevel(logging.ERROR)
