"""The `ways` command, which is also `python -m ways`."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only set a flag that the command never reads.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["ways", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
