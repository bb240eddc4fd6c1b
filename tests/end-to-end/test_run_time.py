"""`pixweld run` keeps each frame's time, and each sound track in step with the frames."""

import numpy as np
import pytest
from media_tools import (
    H264,
    ffmpeg,
    frame_times,
    make_counter,
    probe,
    read_counter,
    workspace,
    write_graph,
)

pytestmark = pytest.mark.usefixtures(workspace.__name__)

RATE = 48000
FLASH = "color=s=64x48:r=25:d=2,drawbox=c=white:t=fill:enable='eq(n,25)'"
BEEP = f"aevalsrc='sin(6283*t)*between(t,1,1.1)':d=2:s={RATE}:c=5.1"


def measure_lag(name, track):
    """From the flash to the beep."""
    raw = ffmpeg(f"-i {name} -fps_mode passthrough -f rawvideo -pix_fmt gray -")
    flash = frame_times(name)[np.frombuffer(raw, np.uint8)[:: 64 * 48].argmax()]
    raw = ffmpeg(f"-i {name} -map 0:a:{track} -af pan=mono|c0=c0 -ar {RATE} -f f32le -")
    start = float(probe(name, f"a:{track}", "frames")[0]["pts_time"])
    return start + (np.abs(np.frombuffer(raw, np.float32)) > 0.1).argmax() / RATE - flash


@pytest.mark.parametrize("frames", ["0:", "20:30"])
def test_every_track_reaches_every_output_in_step(pixweld, frames):
    codecs = {"eng": "aac", "ita": "pcm_s24le", "jpn": "ac3", "spa": "libopus"}
    tracks = " ".join(
        f"-map 1 -c:a:{i} {codec} -metadata:s:a:{i} language={language}"
        for i, (language, codec) in enumerate(codecs.items())
    )
    ffmpeg(f"-f lavfi -i {FLASH} -f lavfi -i {BEEP} -map 0 {tracks} {H264} in.mkv")
    write_graph("two.weld", "src = input()", "a = output(src)", "b = output(src)")
    pixweld("run", "two.weld", "-i", "in.mkv", "-o", "a.mp4", "-o", "b.webm", "--frames", frames)

    for target in ("a.mp4", "b.webm"):
        found = [(stream["tags"]["language"], stream["channels"]) for stream in probe(target, "a")]
        assert found == [(language, 6) for language in codecs]
        for track in range(len(codecs)):
            assert measure_lag(target, track) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("seconds", [(0.2, 3), (3, 0.2)])
def test_short_tracks_and_the_first_packet_are_kept(pixweld, seconds):
    video, sound = seconds
    ffmpeg(f"-f lavfi -i color=s=64x48:d={video} -f lavfi -i sine=d={sound} {H264} in.mp4")
    pixweld("run", "copy.weld", "-i", "in.mp4", "-o", "out.mp4")
    np.testing.assert_allclose(frame_times("out.mp4"), frame_times("in.mp4"), atol=0.001)
    before, after = (ffmpeg(f"-i {name} -vn -c copy -f adts -") for name in ("in.mp4", "out.mp4"))
    assert before.startswith(after)
    # A last packet that is mostly padding can be lost.
    assert float(probe("out.mp4", "a")[0]["duration"]) == pytest.approx(sound, abs=0.01)


def test_sound_just_before_the_first_frame_is_kept(pixweld):
    inputs = "-itsoffset 0.04 -f lavfi -i color=s=64x48:d=0.4 -f lavfi -i sine=d=0.4"
    ffmpeg(f"{inputs} -fps_mode passthrough {H264} -c:a pcm_s16le in.mkv")
    pixweld("run", "copy.weld", "-i", "in.mkv", "-o", "out.mkv")
    assert ffmpeg("-i out.mkv -f s16le -") == ffmpeg("-i in.mkv -f s16le -")


def test_video_without_an_edit_list_keeps_its_place_beside_the_sound(pixweld):
    ffmpeg(f"-f lavfi -i {FLASH} -f lavfi -i {BEEP} -c:v libx264 -use_editlist 0 in.mp4")
    pixweld("run", "copy.weld", "-i", "in.mp4", "-o", "out.mp4")
    assert measure_lag("out.mp4", 0) == pytest.approx(measure_lag("in.mp4", 0), abs=0.002)


def test_reordered_frames_at_a_falling_rate_all_show(pixweld):
    uneven = "-vf select='lt(n,10)+not(mod(n,10))' -fps_mode vfr"
    ffmpeg(f"-f lavfi -i color=s=64x48:r=30:d=4 {uneven} {H264} in.mp4")
    pixweld("run", "copy.weld", "-i", "in.mp4", "-o", "out.mp4")
    assert "B" in {frame["pict_type"] for frame in probe("out.mp4", section="frames")}
    np.testing.assert_allclose(frame_times("out.mp4"), frame_times("in.mp4"), atol=0.001)


def test_a_loop_is_as_long_as_its_frames_wherever_the_run_starts(pixweld):
    make_counter("main.mp4", 40)
    make_counter("silent.mp4", 3, rate=10)
    ffmpeg("-i silent.mp4 -f lavfi -i sine=d=0.5 -c:v copy loop.mp4")
    write_graph(
        "loop.weld",
        "src = input()",
        "other = input(loop=true)",
        "a = output(src)",
        "b = output(other)",
    )
    ends = ["-i", "main.mp4", "-i", "other=loop.mp4", "-o", "a=null", "-o", "b=out.y4m"]
    for first in (0, 23):
        pixweld("run", "loop.weld", *ends, "--frames", f"{first}:")
        assert read_counter("out.y4m") == [n * 10 // 25 % 3 for n in range(first, 40)]
