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


def make_flash_and_beep(name, codec, video_delay=0.0, sound_delay=0.5):
    """Both come at 1 s, though the streams start at different times."""
    flash = f"drawbox=c=white:t=fill:enable='eq(n,{round(25 * (1 - video_delay))})'"
    beep = f"aevalsrc='sin(6283*t)*between(t+{sound_delay},1,1.1)':d=1.5:s={RATE}"
    video = "-c:v libvpx" if name.endswith(".webm") else H264
    ffmpeg(
        f"-itsoffset {video_delay} -f lavfi -i color=s=64x48:r=25:d=2,{flash} "
        f"-itsoffset {sound_delay} -f lavfi -i {beep} "
        f"-fps_mode passthrough {video} -c:a {codec} {name}"
    )


def measure_lag(name, track=0):
    """From the flash to the beep."""
    raw = ffmpeg(f"-i {name} -fps_mode passthrough -f rawvideo -pix_fmt gray -")
    flash = frame_times(name)[np.frombuffer(raw, np.uint8)[:: 64 * 48].argmax()]
    raw = ffmpeg(f"-i {name} -map 0:a:{track} -af pan=mono|c0=c0 -ar {RATE} -f f32le -")
    start = float(probe(name, f"a:{track}", "frames")[0]["pts_time"])
    return start + (np.abs(np.frombuffer(raw, np.float32)) > 0.1).argmax() / RATE - flash


@pytest.mark.parametrize(
    "source, codec, target, result",
    [
        ("in.mp4", "aac", "out.mp4", "aac"),
        ("in.ts", "aac", "out.mp4", "aac"),
        ("in.mkv", "pcm_s16le", "out.mp4", "aac"),
        ("in.mkv", "pcm_s16le", "out.mov", "pcm_s16le"),
        ("in.mp4", "aac", "out.webm", "opus"),
        ("in.webm", "libvorbis", "out.mkv", "vorbis"),
        ("in.webm", "libopus", "out.webm", "opus"),
    ],
)
def test_sound_stays_in_sync(copy, source, codec, target, result):
    make_flash_and_beep(source, codec)
    notices = copy(source, target).stderr
    assert [stream["codec_name"] for stream in probe(target, "a")] == [result]
    assert ("re-encoded" in notices) == (result not in codec)
    assert measure_lag(target) == pytest.approx(measure_lag(source), abs=0.01)


def test_sound_that_leads_the_picture_is_kept(copy):
    make_flash_and_beep("in.mkv", "pcm_s16le", video_delay=0.4, sound_delay=0)
    copy("in.mkv", "out.mkv")
    assert ffmpeg("-i out.mkv -f s16le -") == ffmpeg("-i in.mkv -f s16le -")
    assert measure_lag("out.mkv") == pytest.approx(0, abs=0.01)


def test_sound_is_cut_with_the_frames(copy):
    make_flash_and_beep("in.mp4", "aac", sound_delay=0)
    copy("in.mp4", "out.mp4", "--frames", "20:30")
    assert measure_lag("out.mp4") == pytest.approx(0, abs=0.01)
    assert float(probe("out.mp4", "a")[0]["duration"]) == pytest.approx(0.4, abs=0.03)


def test_all_tracks_are_kept_however_they_overlap(copy):
    sounds = "-f lavfi -i sine=d=0.4 -itsoffset 19 -f lavfi -i sine=d=3"
    tracks = "-map 0 -map 1 -map 2 -c:a pcm_s16le"
    ffmpeg(f"-f lavfi -i color=s=64x48:d=20 {sounds} {tracks} {H264} in.mkv")
    copy("in.mkv", "out.mkv")
    for track in ("0:a:0", "0:a:1"):
        assert ffmpeg(f"-i out.mkv -map {track} -f s16le -") == ffmpeg(
            f"-i in.mkv -map {track} -f s16le -"
        )

    copy("in.mkv", "out.mp4", "--frames", "100:110")
    assert len(frame_times("out.mp4")) == 10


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


@pytest.mark.parametrize(
    "codec, layout, target, channels",
    [("eac3", "5.1(side)", "out.webm", 6), ("flac", "6.1", "out.webm", 7), ("flac", "7.1", "out.mp4", 6)],
)
def test_a_layout_that_the_encoder_lacks_keeps_its_channels(copy, codec, layout, target, channels):
    sound = f"sine=d=0.2:r={RATE},aformat=channel_layouts={layout}"
    ffmpeg(f"-f lavfi -i color=s=64x48:d=0.2 -f lavfi -i {sound} -c:a {codec} {H264} in.mkv")
    notices = copy("in.mkv", target).stderr
    assert probe(target, "a")[0]["channels"] == channels
    assert ("mixed down to 6 channels" in notices) == (layout == "7.1")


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
    assert measure_lag("out.mp4") == pytest.approx(measure_lag("in.mp4"), abs=0.002)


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
