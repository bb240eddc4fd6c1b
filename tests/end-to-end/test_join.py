"""Parts made with --frames, and `pixweld join`: together they must equal a single run."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from media_tools import (
    ffmpeg,
    frame_times,
    list_files,
    make_counter,
    probe,
    read_counter,
    workspace,
    write_graph,
)

pytestmark = pytest.mark.usefixtures(workspace.__name__)

CUTS = ("0:13", "13:14", "14:29", "29:")
COUNTER = "nullsrc=s=64x48:r=30000/1001,format=yuv420p,geq=16+5*N:128:128"
UNEVEN = ",settb=1/90000,setpts=N*3003+floor(N/7)*12345 -fps_mode vfr -enc_time_base 1/90000"


def make_clip(name, uneven=False):
    """40 numbered frames with sound, and key frames that no cut falls on."""
    ffmpeg(
        f"-f lavfi -i {COUNTER} -f lavfi -i sine=d=2.5 -vf trim=end_frame=40{UNEVEN * uneven} "
        f"-c:v libx264 -crf 5 -g 8 -c:a aac {name}"
    )


def make_parts(pixweld, extension, *arguments, cuts=CUTS):
    names = [f"part{number}.{extension}" for number in range(len(cuts))]
    for name, frames in zip(names, cuts):
        pixweld("run", *arguments, "--frames", frames, "-o", name)
    return names


def list_packets(name, kind):
    """Times and checksums."""
    lines = ffmpeg(f"-i {name} -map 0:{kind} -c copy -f framemd5 -").decode().splitlines()
    return [line.split(",")[2:6] for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    "source, uneven, extension, codec",
    [
        ("clip.mp4", False, "mp4", "h264"),
        ("clip.mp4", False, "mkv", "h264"),
        ("clip.mp4", True, "mov", "h264"),
        ("clip.mp4", True, "webm", "vp9"),
        ("clip.mkv", True, "mp4", "h265"),
    ],
)
def test_parts_join_into_a_single_run(pixweld, source, uneven, extension, codec):
    make_clip(source, uneven)
    arguments = ("copy.weld", "-i", source, "--codec", codec)
    single, joined = f"single.{extension}", f"joined.{extension}"
    pixweld("run", *arguments, "-o", single)
    parts = make_parts(pixweld, extension, *arguments)
    assert "40 frames" in pixweld("join", *parts, "--audio", source, "-o", joined).stderr

    assert read_counter(joined) == list(range(40))
    np.testing.assert_allclose(frame_times(joined), frame_times(single), atol=1e-4)
    assert list_packets(joined, "a") == list_packets(single, "a")
    copied = [packet[3] for part in parts for packet in list_packets(part, "v")]
    assert [packet[3] for packet in list_packets(joined, "v")] == copied
    ours, theirs = probe(joined)[0], probe(single)[0]
    lengths = [float(stream.get("duration", 0)) for stream in (ours, theirs)]
    assert lengths[0] == pytest.approx(lengths[1], abs=1e-3)
    for field in ("color_space", "color_range", "color_transfer", "sample_aspect_ratio"):
        assert ours.get(field) == theirs.get(field)
    assert codec != "h264" or ours["has_b_frames"] > 0


def test_lead_in_covers_second_inputs_and_uneven_times(pixweld):
    make_clip("clip.mp4", uneven=True)
    make_counter("other.mkv", 7, rate=11)
    write_graph(
        "past.weld",
        "src = input()",
        "other = input(loop=true)",
        "old = delay(other, frames=3)",
        "mixed = blend(src, old, opacity=fract(time))",
        "older = delay(mixed, frames=2)",
        "out = output(older)",
    )
    arguments = ("past.weld", "-i", "clip.mp4", "-i", "other=other.mkv")
    pixweld("run", *arguments, "-o", "single.y4m")
    pixweld("join", *make_parts(pixweld, "y4m", *arguments), "-o", "joined.y4m")
    assert Path("joined.y4m").read_bytes() == Path("single.y4m").read_bytes()
    assert pixweld("count", "clip.mp4").stdout == pixweld("count", "joined.y4m").stdout == "40\n"


def test_a_loop_is_right_but_gains_nothing(pixweld):
    make_counter("clip.y4m", 10)
    write_graph("loop.weld", "src = input()", "mean = running_average(src)", "out = output(mean)")
    run = ("run", "loop.weld", "-i", "clip.y4m")
    assert "feedback" not in pixweld(*run, "-o", "single.y4m").stderr
    assert "gains nothing from splitting" in pixweld(*run, "--frames", "6:", "-o", "b.y4m").stderr
    assert read_counter("b.y4m") == read_counter("single.y4m")[6:]


@pytest.mark.parametrize("extension", ["mp4", "webm", "y4m"])
def test_parts_that_do_not_fit_are_refused(pixweld, extension):
    make_counter("clip.y4m", 30)
    cuts = ("0:10", "10:20", "20:30")
    a, b, c = make_parts(pixweld, extension, "copy.weld", "-i", "clip.y4m", cuts=cuts)
    cut, twin, small, target = (f"{name}.{extension}" for name in ("cut", "twin", "small", "out"))
    Path(cut).write_bytes(Path(c).read_bytes()[: Path(c).stat().st_size // 2 + 1])
    shutil.copy(b, twin)
    ffmpeg("-i clip.y4m -s 32x24 little.y4m")
    pixweld("run", "copy.weld", "-i", "little.y4m", "--frames", "10:", "-o", small)
    Path(target).write_text("old")
    before = list_files()

    for arguments, message in [
        ((a, c), "Frames 10:20 are missing"),
        ((a, c, b), "out of order"),
        ((b, a, c), "out of order"),
        ((a, b, twin, c), "overlap"),
        ((a, a), "given twice"),
        ((a, b, cut), "truncated"),
        ((a, small), "differ in 'width'"),
        ((a, "nowhere.mp4"), "No such file"),
        ((b, c), "hold frames 10:30, and not 0:30"),
        ((a, b, "--audio", "clip.y4m"), "hold frames 0:20, and not 0:30"),
    ]:
        assert message in pixweld("join", *arguments, "-o", target, status=1).stderr
    assert "also an input" in pixweld("join", a, b, "-o", b, status=2).stderr
    assert list_files() == before and Path(target).read_text() == "old"

    pixweld("join", b, c, "--frames", "10:30", "-o", target)
    pixweld("join", a, target, "-o", f"all.{extension}")
    assert read_counter(f"all.{extension}") == list(range(30))


@pytest.mark.parametrize("extension, codec", [("mp4", "vp9"), ("mkv", "ffv1")])
def test_codecs_that_the_demuxer_describes_in_part(pixweld, extension, codec):
    make_counter("clip.y4m", 6)
    arguments = ("copy.weld", "-i", "clip.y4m", "--codec", codec)
    parts = make_parts(pixweld, extension, *arguments, cuts=("0:3", "3:"))
    pixweld("join", *parts, "-o", f"out.{extension}")
    assert read_counter(f"out.{extension}") == list(range(6))


def test_other_containers_and_sound_files(pixweld):
    make_clip("clip.mp4")
    ffmpeg("-i clip.mp4 -vn sound.wav")
    parts = make_parts(pixweld, "mkv", "copy.weld", "-i", "clip.mp4", cuts=("0:20", "20:"))
    pixweld("join", *parts, "--audio", "sound.wav", "-o", "out.mov")
    assert read_counter("out.mov") == list(range(40))
    assert probe("out.mov", "a")[0]["codec_name"] == "pcm_s16le"

    assert "--audio" in pixweld("join", *parts, "-o", "mute.mp4").stderr
    assert probe("mute.mp4", "a") == []
    assert "cannot hold" in pixweld("join", *parts, "-o", "out.webm", status=2).stderr
    assert "Y4M" in pixweld("join", *parts, "-o", "out.y4m", status=1).stderr
    pixweld("join", "sound.wav", "-o", "out.mp4", status=1)


def test_png_video_is_indexed(pixweld):
    """Its media type is that of a picture."""
    ffmpeg(f"-f lavfi -i {COUNTER} -f lavfi -i anullsrc -t 1 -c:v png -c:a pcm_s16le clip.mov")
    result = pixweld("count", "clip.mov", env={"G_MESSAGES_DEBUG": "all"})
    assert "Jumped to key frame 29" in result.stdout + result.stderr
