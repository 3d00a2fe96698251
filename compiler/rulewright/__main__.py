"""The `rulewright` command."""

import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(50_000)  # By default, imports alone start dozens of collections.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the shell, as with `>&-`.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # The same bytes in any locale.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        from .cli.group import rulewright

        try:
            rulewright(prog_name="rulewright")
        finally:
            gc.freeze()  # There is no need to look for garbage on the way out.
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as problem:
        # Python flushes stdout again as it exits, and would complain of the same thing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(problem, BrokenPipeError):
            sys.exit(141)
        sys.exit(1)


if __name__ == "__main__":
    main()
