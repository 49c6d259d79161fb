"""The `twistlab` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Run the command line, and give its exit status."""
    # Python's handler would only note the signal, for an interpreter that does not run again until the command ends.
    # SIGPIPE stays ignored, as it is in a Rust program: the command sees a closed pipe as a failed write.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["twistlab", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
