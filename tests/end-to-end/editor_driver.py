"""Drives the real editor on a private X server.

Widgets are found by their accessible names, the pointer and keys go through xdotool, and pixels
are read from the screen. Every wait polls for its condition, but for GTK's own delay in press().
"""

import contextlib
import os
import signal
import subprocess
import time

import numpy as np
from gi.repository import GLib
from PIL import ImageGrab

from accessibility import Registry

# The first kernels of a cold cache take a while on a busy machine.
PATIENCE_SECONDS = int(os.environ.get("PIXWELD_TEST_PATIENCE", 90))
POLL_SECONDS = 0.1
# GTK shows an activated button as pressed for 250 ms, and only then acts. Nothing tells when.
ACTIVATION_SECONDS = 0.26
DRAG_STEPS = 6
MAIN_WINDOW = "– Pixweld$"


def stop(process):
    """Ends a process that leads its own group, and whatever it started."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Desktop:
    """An X server and a message bus with accessibility."""

    def __init__(self, runtime_folder, size="1280x720"):
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.display = ":" + self._server.stdout.readline().strip()
        self.env = {
            "DISPLAY": self.display,
            "XDG_RUNTIME_DIR": str(runtime_folder),
            "GDK_BACKEND": "x11",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "GTK_A11Y": "atspi",
            "ADW_DISABLE_PORTAL": "1",
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "",
        }
        self._bus = subprocess.Popen(
            ["dbus-run-session", "--", "sh", "-c", 'echo "$DBUS_SESSION_BUS_ADDRESS"; exec cat'],
            env={**os.environ, **self.env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self._bus.stdout.readline().strip()
        self.registry = Registry(self.env["DBUS_SESSION_BUS_ADDRESS"])

    def close(self):
        self.registry.close()
        stop(self._bus)
        self._server.terminate()
        self._server.wait()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        env = {**os.environ, **self.env}
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")


class Editor:
    """One run of the editor. Positions hold only while the canvas is at its natural size."""

    def __init__(self, desktop, program, *arguments, folder, env=None):
        self.desktop = desktop
        self._found = {}
        self._log = folder / "editor.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [str(part) for part in (program, *arguments)],
                cwd=folder,
                env={**os.environ, **desktop.env, "G_DEBUG": "fatal-criticals", **(env or {})},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def close(self):
        """LLVM, inside PoCL, swallows the trap of the first fatal message: the log is the proof."""
        stop(self.process)
        log = self._log.read_text()
        assert "-CRITICAL **" not in log, log

    def wait(self, condition, what):
        """Returns the first true value of condition()."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            # Widgets can vanish while they are being looked at.
            with contextlib.suppress(GLib.Error):
                if result := condition():
                    return result
            log = self._log.read_text()
            assert self.process.poll() is None, f"the editor ended before {what}:\n{log}"
            if time.monotonic() > deadline:
                picture = self._log.with_name("timeout.png")
                self.desktop.screenshot().save(picture)
                raise AssertionError(f"gave up waiting for {what}; see {picture}\n{log}")
            time.sleep(POLL_SECONDS)

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE_SECONDS)
        assert status == 0, self._log.read_text()

    # Finding widgets

    def application(self):
        """The root of the editor's widgets, or None until it has registered."""
        return self.desktop.registry.application(self.process.pid)

    def widgets(self):
        """Every widget on show, those of the newest window first."""
        pending = list(filter(None, [self.application()]))
        while pending:
            widget = pending.pop()
            yield widget
            pending.extend(widget.children)

    def _named(self, name, role):
        matches = name.search if hasattr(name, "search") else name.__eq__
        for widget in self.widgets():
            if matches(widget.name) and (role is None or role == widget.role):
                yield widget

    def look(self, name, role=None):
        """The widget of that name (or whose name a compiled pattern finds), or None."""
        return next(self._named(name, role), None)

    def find(self, name, role=None):
        self._found[name, role] = self.wait(lambda: self.look(name, role), f"“{name}” appeared")
        return self._found[name, role]

    def _recall(self, name, role=None):
        """Like find(), but spares the slow walk if the widget that was found before is there."""
        with contextlib.suppress(GLib.Error, KeyError):
            widget = self._found[name, role]
            if widget.name == name:
                return widget
        return self.find(name, role)

    def wait_until_gone(self, name, role=None):
        self.wait(lambda: self.look(name, role) is None, f"“{name}” went away")

    def wait_for_description(self, name, text):
        self.wait(lambda: text in self._recall(name).description, f"“{name}” said “{text}”")

    def text(self, name):
        return self._recall(name, "text").text

    def bounds(self, name, role=None):
        """x, y, width and height on the screen, of a widget in the main window."""
        return self.wait(lambda: self._recall(name, role).extents, f"“{name}” had a size")

    def point(self, name, role=None, across=0.5, down=0.5):
        x, y, width, height = self.bounds(name, role)
        return round(x + width * across), round(y + height * down)

    # Input

    def move(self, point):
        self.desktop.xdotool("mousemove", *point)

    def click(self, point, button=1):
        self.desktop.xdotool("mousemove", *point, "click", button)

    def drag(self, start, end, button=1):
        path = np.linspace(start, end, DRAG_STEPS + 1).round().astype(int)
        self.desktop.xdotool("mousemove", *start, "mousedown", button)
        for point in path[1:]:
            self.move(point)
        self.desktop.xdotool("mouseup", button)

    def keys(self, *keys):
        self.desktop.xdotool("key", *keys)

    def submit(self, text):
        self.desktop.xdotool("type", "--", text)
        self.keys("Return")

    def press(self, name, role="push button"):
        """Activates a button of a dialog or a menu, whose place on the screen is not known."""

        def shown():
            # A dialog keeps a second set of buttons, with no size, for narrow screens.
            return next((w for w in self._named(name, role) if w.extents), None)

        button = self.wait(shown, f"“{name}” appeared")
        with contextlib.suppress(GLib.Error):  # a button that quits may never answer
            button.activate()
        time.sleep(ACTIVATION_SECONDS)

    def _windows(self, title):
        with contextlib.suppress(subprocess.CalledProcessError):
            return self.desktop.xdotool("search", "--onlyvisible", "--name", title).split()

    def wait_for_window(self, title):
        """`title` is a regular expression."""
        return self.wait(lambda: self._windows(title), f"a window was called “{title}”")[-1]

    def focus_window(self, title=MAIN_WINDOW):
        """Does what a window manager would."""
        self.desktop.xdotool("windowfocus", "--sync", self.wait_for_window(title))

    # Whole gestures

    def add_node(self, query, name, point):
        self.click(point, button=3)
        self.find("Search nodes")
        self.submit(query)
        self.find(f"Node {name}")

    def select(self, name):
        self.click(self.point(f"Node {name}", down=0.15))

    def wire(self, source, target, port="image"):
        self.drag(self.point(f"{source} output image"), self.point(f"{target} input {port}"))

    def enter(self, name, text):
        self.click(self.point(name, "text"))
        self.keys("ctrl+a")
        self.submit(text)

    def choose_file(self, title, path):
        self.focus_window(f"^{title}$")
        self.keys("ctrl+l" if title != "Save Graph" else "ctrl+a")
        self.submit(path)
        self.wait(lambda: not self._windows(f"^{title}$"), f"“{title}” closed")
        self.focus_window()

    # The viewer

    def viewer_patches(self, columns, rows):
        """The color in the middle of each cell, for a picture that is a grid of square cells."""
        x, y, width, height = self.bounds("Viewer")
        cell = min(width / columns, height / rows)
        xs = x + width / 2 + cell * (np.arange(columns) + 0.5 - columns / 2)
        ys = y + height / 2 + cell * (np.arange(rows) + 0.5 - rows / 2)
        screen = np.asarray(self.desktop.screenshot()).astype(int)
        return screen[np.ix_(ys.astype(int), xs.astype(int))]

    def wait_for_patches(self, expected, tolerance=0):
        rows, columns = expected.shape[:2]
        self.wait(
            lambda: np.abs(self.viewer_patches(columns, rows) - expected).max() <= tolerance,
            f"the viewer showed {expected.tolist()}",
        )
