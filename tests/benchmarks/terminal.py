"""A program in a real pseudo-terminal, timed from outside. Linux and macOS."""

import atexit
import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
from time import perf_counter

import pyte

RANGEBAND = [sys.executable, "-c", "from tui.cli import main; main()"]


class Terminal:
    def __init__(self, command, size=(120, 40), **env):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        # An installed program has its bytecode, so the benchmark's may write theirs.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.began = perf_counter()
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=env, start_new_session=True
        )
        os.close(child)
        atexit.register(self.process.kill)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def output(self, first, quiet):
        """Timed chunks up to the first silence. They are emulated later, to keep that out of the figures."""
        chunks, deadline = [], perf_counter() + first + 3
        while perf_counter() < deadline and select.select([self.fd], [], [], quiet if chunks else first)[0]:
            data = os.read(self.fd, 1 << 16)
            chunks.append((perf_counter(), data))
        return chunks

    def until(self, marker, since=None, quiet=0.3):
        """Milliseconds from the start, or from `since`, until some text is on the screen."""
        seen = None
        while seen is None:
            chunks = self.output(30, quiet)
            assert chunks, f"never saw {marker!r}:\n{self.text}"
            for at, data in chunks:
                self.stream.feed(data)
                seen = seen or (at if marker in self.text else None)
        return (seen - (since or self.began)) * 1000

    def send(self, keys):
        os.write(self.fd, keys.encode())
        return perf_counter()

    def press(self, key, quiet=0.2):
        """Milliseconds from a key to the end of its repaint."""
        sent = self.send(key)
        chunks = self.output(10, quiet)
        assert chunks, f"{key!r} changed nothing:\n{self.text}"
        for _, data in chunks:
            self.stream.feed(data)
        return (chunks[-1][0] - sent) * 1000

    def kill(self):
        """Returns the peak memory in MiB."""
        status = f"/proc/{self.process.pid}/status"
        if sys.platform == "linux":
            # getrusage would count the memory of this process, from before the child's exec.
            with open(status) as file:  # noqa: PTH123
                peak = next(int(row.split()[1]) for row in file if row.startswith("VmHWM")) / 1024
        self.process.kill()
        usage = os.wait4(self.process.pid, 0)[2]
        self.process.returncode = -9
        os.close(self.fd)
        return peak if sys.platform == "linux" else usage.ru_maxrss / 2**20
