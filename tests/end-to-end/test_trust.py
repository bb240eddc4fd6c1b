"""A graph from a stranger: what needs trust on each route, and that its words stay words."""

import csv
import json
import os
import re
import socketserver
import subprocess
import threading
from pathlib import Path

import pytest
from PIL import Image

SOURCE = '"Pixel own(Pixel p) { return p; }"'
SPILL = "videotestsrc num-buffers=1 ! tee name=t ! queue ! filesink location=spilled t. ! queue"
PLAIN = "x = invert(src)"

# Each makes a picture `x`. ADDRESS stands for the listener.
REQUESTS = {
    "code": [
        f"x = code(src, {SOURCE})",
        f"param text = {SOURCE}\nx = code(src, source=text)",
        f"group g(i) {{\ny = code(i, {SOURCE})\nreturn y\n}}\nx = g(src)",
        f'x = repeat(src, node="code", times=2, source={SOURCE})',
        "x = beside(src)",
        "x = wrapper(src)",
        "x = gain(src)",
        'x = repeat(src, node="beside", times=2)',
    ],
    "source": [
        f'x = input("gst:{SPILL}")',
        f'x = input("\\x67st\\072{SPILL}")',
        f'param a = "gst:{SPILL}"\nparam b = a\nx = input(b)',
        'x = input("camera:no such camera")',
        'x = input("HTTP://ADDRESS/a.mp4")',
        'x = input("""rtsp://ADDRESS/a""")',
        'x = input("file://FOLDER/list.m3u8#part")',
    ],
    "target": [
        f'{PLAIN}\nmore = output(x, target="spilled.png")',
        f'{PLAIN}\nparam to = "gst:filesink location=spilled"\nmore = output(x, to)',
    ],
}

# The arguments after the graph, and what the command must refuse.
COMMANDS = {
    "run": ("run -i in.png -o out=null", "code source target"),
    "batch": ("run --batch in.png -o out=to/{name}.png", "code source target"),
    "verify": ("verify -i in.png", "code source"),
    "bench": ("bench --size 8x8", "code"),
    "export-c": ("export --to c -o to", "code"),
    "export-bundle": ("export --to bundle -o to", "code source target"),
}

PLAYLISTS = {
    "list.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://ADDRESS/a.ts\n#EXT-X-ENDLIST\n",
    "dash.mp4": '<?xml version="1.0"?><MPD xmlns="urn:mpeg:dash:schema:mpd:2011" type="static"'
    ' mediaPresentationDuration="PT1S"><Period><AdaptationSet mimeType="video/mp4">'
    '<Representation id="1" bandwidth="1"><BaseURL>http://ADDRESS/a.mp4</BaseURL>'
    "</Representation></AdaptationSet></Period></MPD>",
}


@pytest.fixture
def listener(monkeypatch):
    """A server on the loopback interface, which notes its callers and hangs up."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    callers = []
    with socketserver.TCPServer(("127.0.0.1", 0), lambda _, peer, __: callers.append(peer)) as server:
        server.callers = callers
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch, listener):
    """Fills a folder with a stranger's files, and gives a function that writes g.weld."""
    monkeypatch.chdir(tmp_path)

    def fill(text):
        address = "%s:%d" % listener.server_address
        return text.replace("ADDRESS", address).replace("FOLDER", str(tmp_path))

    Image.new("RGB", (8, 8)).save("in.png")
    Path("nodes").mkdir()
    for name in ("beside", "gain"):
        Path(f"nodes/{name}.cl").write_text(f"Pixel {name}(Pixel p) {{ return p; }}")
    Path("nodes/wrapper.weld").write_text("pixweld 1\ngroup wrapper(i) {\ny = beside(i)\nreturn y\n}")
    for name, text in PLAYLISTS.items():
        Path(name).write_text(fill(text))
    return lambda lines: Path("g.weld").write_text(
        fill(f"pixweld 1\nsrc = input()\nout = output(x)\n{lines}\n")
    )


def assert_nothing_happened(listener):
    assert not listener.callers
    assert not list(Path().glob("spilled*"))


@pytest.mark.parametrize("route", COMMANDS)
def test_commands_refuse(pixweld, write, listener, route):
    line, kinds = COMMANDS[route]
    command, *arguments = line.split()
    for lines in [lines for kind in kinds.split() for lines in REQUESTS[kind]]:
        write(lines)
        assert "add --trust" in pixweld(command, "g.weld", *arguments, status=2).stderr, lines
    assert_nothing_happened(listener)
    assert not Path("to").exists()


def test_what_only_reads_a_graph_builds_and_opens_nothing(pixweld, write, listener):
    broken = '"Pixel own(Pixel p) { return undeclared; }"'
    write(f'a = input("http://ADDRESS/a")\nx = code(a, {broken})\nb = output(x, "spilled.png")')
    pixweld("explain", "g.weld", "--source")
    pixweld("nodes", "beside")
    assert_nothing_happened(listener)


def test_the_element_and_so_the_library_refuse_code(gst_launch, write):
    for lines in REQUESTS["code"]:
        write(lines)
        result = gst_launch("videotestsrc num-buffers=1 ! pixweld graph=g.weld ! fakesink")
        assert result.returncode != 0 and "trust=true" in result.stderr + result.stdout, lines


@pytest.mark.parametrize(
    "lines",
    [
        f'x = input(1 ? "gst:{SPILL}" : "in.png")',
        f'let s = "gst:{SPILL}"\nx = input(s)',
        f'group g(i, s="gst:{SPILL}") {{\ny = input(s)\nreturn y\n}}\nx = g(src)',
        f'group g(i, s="") {{\ny = code(i, source=s)\nreturn y\n}}\nx = g(src, s={SOURCE})',
        'group g(i) {\ny = output(i, "spilled.png")\nreturn i\n}\nx = g(src)',
        f'x = repeat(src, node="input", times=1, source="gst:{SPILL}")',
        'param n = "beside"\nx = repeat(src, node=n, times=1)',
    ],
)
def test_roundabout_ways_are_faults(pixweld, write, listener, lines):
    write(lines)
    said = pixweld("run", "g.weld", "-i", "in.png", "-o", "out=null", status=2).stderr
    assert re.match(r"g\.weld:\d+:\d+: ", said)
    assert_nothing_happened(listener)


def test_a_playlist_is_not_followed(pixweld, write, listener):
    for name in (*PLAYLISTS, "file://FOLDER/list.m3u8"):
        write(f'x = input("{name}")')
        assert "playlist" in pixweld("run", "g.weld", "-i", "in.png", "-o", "null", status=1).stderr
    port = listener.server_address[1]
    Path("session.sdp").write_text(f"v=0\r\nc=IN IP4 127.0.0.1\r\nm=video {port} RTP/AVP 26\r\n")
    assert "It is an SDP file" in pixweld("count", "session.sdp", status=1).stderr
    pixweld("join", "list.m3u8", "-o", "joined.mp4", status=1)
    assert_nothing_happened(listener)

    pixweld("count", "http://%s:%d/a.mp4" % listener.server_address, status=1)
    assert listener.callers


def test_words_cannot_steer_the_terminal(pixweld, write):
    words = "\x1b]0;title\x07\x9b2J\x1f"
    Path("nodes/loud.cl").write_text(f"/// Loud\n/// Help{words}.\nPixel loud(Pixel p) {{ return p; }}")
    results = [pixweld("nodes", "loud"), pixweld("nodes", "loud", "--json")]
    assert json.dumps(words)[1:-1] in json.dumps(json.loads(results[1].stdout))
    for lines in (f'x = input("{words}")', f"x = unknown(src) # {words}", f'x = lut(src, "{words}")'):
        write(lines)
        results.append(pixweld("run", "g.weld", "-i", "in.png", "-o", "null", status=None))
    for result in results:
        assert "title" in result.stdout + result.stderr
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", result.stdout + result.stderr)


def test_file_names_stay_names_in_a_batch_and_its_table(pixweld, write, listener):
    names = ["=1+1.png", "@a.png", "+a.png", "-a.png", 'a",=b.png', "gst:a.png", "camera:a.png"]
    for name in names:
        os.link("in.png", name)
    Path("list").write_text("\n".join(names))
    write("x = invert(src)\ns = statistics(src)\nm = measure(s.mean)")
    pixweld("run", "g.weld", "--batch", "@list", "--measure", "m.csv", "--no-fuse")
    labels = [row["file"] for row in csv.DictReader(Path("m.csv").open())]
    assert not [label for label in labels if label[0] in "=+-@"]
    assert sorted(map(os.path.normpath, labels)) == sorted(names)


def test_a_bundles_script_takes_any_name(pixweld, write):
    name = "it's $(touch spilled) `touch spilled`\n;"
    write(PLAIN)
    pixweld("export", "g.weld", "--to", "bundle", "-o", "to", "--name", name)
    said = subprocess.check_output(["sh", "to/run.sh"], env={**os.environ, "PIXWELD": "echo"})
    assert said.decode() == f"run to/{name}.weld\n"
    assert not Path("spilled").exists()
