"""A small AT-SPI client: what a screen reader sees of a program.

It asks for all of a widget's children in one call. pyatspi asks by index, which is slow, and GTK 4.8
crashes on the index of a window that has just closed if it holds a hidden one.
"""

import contextlib

from gi.repository import Gio, GLib

PREFIX = "org.a11y.atspi."
CALL_TIMEOUT_MS = 60_000
WINDOW_COORDINATES = 1
ROLES = {43: "push button", 51: "slider", 61: "text"}


def connect(address):
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
    )


def call(bus, peer, path, interface, method, signature="", *arguments):
    parameters = GLib.Variant(f"({signature})", arguments)
    return bus.call_sync(peer, path, interface, method, parameters, None, 0, CALL_TIMEOUT_MS).unpack()


class Widget:
    """Nothing is cached, and any call raises GLib.Error once the widget is gone."""

    def __init__(self, bus, peer, path):
        self._address = bus, peer, path

    def call(self, interface, method, signature="", *arguments):
        return call(*self._address, PREFIX + interface, method, signature, *arguments)

    def _get(self, interface, name):
        properties = "org.freedesktop.DBus.Properties"
        return call(*self._address, properties, "Get", "ss", PREFIX + interface, name)[0]

    @property
    def name(self):
        """GTK 4.8 names a button by its label twice over, as in "_Save Save"."""
        name = self._get("Accessible", "Name")
        words = name.replace("_", "").split(" ")
        half = len(words) // 2
        return " ".join(words[half:]) if words[:half] == words[half:] else name

    @property
    def description(self):
        return self._get("Accessible", "Description")

    @property
    def role(self):
        """AT-SPI's name for it, or its number. GTK's own names change between versions."""
        (number,) = self.call("Accessible", "GetRole")
        return ROLES.get(number, number)

    @property
    def text(self):
        return self.call("Text", "GetText", "ii", 0, self._get("Text", "CharacterCount"))[0]

    @property
    def extents(self):
        """x, y, width and height in its window, or None if it has no size."""
        box = self.call("Component", "GetExtents", "u", WINDOW_COORDINATES)[0]
        return box if box[2] > 0 and box[3] > 0 else None

    @property
    def children(self):
        bus = self._address[0]
        return [Widget(bus, *child) for child in self.call("Accessible", "GetChildren")[0]]

    @property
    def process_id(self):
        bus, peer, _ = self._address
        daemon = "org.freedesktop.DBus"
        return call(bus, daemon, "/", daemon, "GetConnectionUnixProcessID", "s", peer)[0]

    def activate(self):
        self.call("Action", "DoAction", "i", 0)


class Registry:
    """The programs on the accessibility bus of one session bus."""

    def __init__(self, session_address):
        session = connect(session_address)
        (address,) = call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
        session.close_sync()
        self._bus = connect(address)
        self._root = Widget(self._bus, PREFIX + "Registry", "/org/a11y/atspi/accessible/root")
        self._root.call("Accessible", "GetChildren")  # starts the registry before any program looks

    def application(self, process_id):
        for application in self._root.children:
            with contextlib.suppress(GLib.Error):  # a program that has ended may still be listed
                if application.process_id == process_id:
                    return application
        return None

    def close(self):
        self._bus.close_sync()
