"""A script: a PDF on standard input, then one JSON object a line as each page is read.

It runs in a process of its own, so that a PDF that loops or inflates can be killed.
"""

import io
import json
import logging
import os
import sys
import threading
import time

MAX_MEMORY = 300 * 2**20
MAX_CHARACTERS = 8_000_000
OUT_OF_MEMORY = 3


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_DATA)[0]
        if not 0 <= inherited <= MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    else:
        threading.Thread(target=_watch_memory, daemon=True).start()


def _watch_memory() -> None:
    """macOS does not enforce resource limits on memory, and Windows has none."""
    while _peak_memory() < MAX_MEMORY:
        time.sleep(0.02)
    os._exit(OUT_OF_MEMORY)


def _peak_memory() -> int:
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then eight sizes, of which the peak is the first.
        counters = (ctypes.c_size_t * 10)()
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])
    else:  # noqa: RET505 - type checkers skip another platform's code only in a branch
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _read() -> None:
    import pypdf

    reader = pypdf.PdfReader(io.BytesIO(sys.stdin.buffer.read()))
    # Many PDFs are encrypted with an empty password, only to restrict printing.
    if reader.is_encrypted and not reader.decrypt(""):
        _send(locked=True)
        return
    _send(count=len(reader.pages), title=str((reader.metadata and reader.metadata.title) or "")[:500])
    characters = 0
    for page in reader.pages:
        try:
            text = page.extract_text()
        except MemoryError:
            raise
        except Exception:  # Damaged pages raise anything at all; the others are still worth reading.
            _send(text="", damaged=True)
            continue
        characters += len(text)
        if characters > MAX_CHARACTERS:
            sys.exit(OUT_OF_MEMORY)
        _send(text=text)


if __name__ == "__main__":
    logging.disable()
    _limit_memory()
    try:
        _read()
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
