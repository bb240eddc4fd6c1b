"""HDR, primaries, chroma, fields and geometry of video, from the file to the target."""

import numpy as np
import pytest
from media_tools import (
    BLUE,
    GREEN,
    H264,
    RED,
    WHITE,
    assert_corners,
    ffmpeg,
    first_frame,
    make_quadrants,
    probe,
    set_track_matrix,
    workspace,
    write_graph,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures(workspace.__name__)

WIDE = "-colorspace bt2020nc -color_primaries bt2020 -color_trc"
# Linear BT.709 to BT.2020, from ITU-R BT.2087.
TO_2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.088, 0.8956]])
ORANGE = np.array([200, 100, 50])


@pytest.fixture
def run(pixweld):
    """Runs `src` through the statements, the last of which makes `out`."""

    def run_graph(source, target, *lines, options=()):
        write_graph("g.weld", "src = input()", *(lines or ["out = output(src)"]))
        return pixweld("run", "g.weld", "-i", source, "-o", target, *options)

    return run_graph


def make_video(name, pixel_format, planes, options=""):
    source = f"nullsrc=s=64x48,format={pixel_format},geq='{planes}'"
    codec = "-strict -1" if name.endswith(".y4m") else f"{H264} -qp 0"
    ffmpeg(f"-f lavfi -i {source} -frames:v 1 {codec} {options} {name}")


def read_luma(name, width=64, height=48):
    raw = ffmpeg(f"-i {name} -fps_mode passthrough -f rawvideo -pix_fmt yuv420p -")
    return np.frombuffer(raw, np.uint8).reshape(-1, height * 3 // 2, width)[:, :height].astype(int)


def get_tags(name):
    stream = probe(name)[0]
    return [stream[field] for field in ("pix_fmt", "color_transfer", "color_primaries")]


@pytest.mark.parametrize("curve, white", [("smpte2084", 573), ("arib-std-b67", 721)])
def test_hdr_is_tone_mapped_for_sdr(run, curve, white):
    make_video("in.mp4", "yuv420p10le", f"{white}+(X-32)*6:512:512", f"{WIDE} {curve}")
    assert "tone-mapped" in run("in.mp4", "out.mp4", "out = output(src, depth=8)").stderr

    assert get_tags("out.mp4") == ["yuv420p", "bt709", "bt709"]
    ramp = first_frame("out.mp4")[24].astype(int)
    np.testing.assert_allclose(ramp[32], 225, atol=2)
    assert ramp[4, 1] + 40 < ramp[32, 1] < ramp[42, 1] - 4 < ramp[60, 1] - 8


def test_a_tone_map_node_takes_the_place_of_the_built_in_curve(run):
    make_video("in.mp4", "yuv420p10le", "900:512:512", f"{WIDE} smpte2084")
    run("in.mp4", "out.png", "sdr = tone_map(src)", "out = output(sdr, depth=8)")
    assert Image.open("out.png").getpixel((9, 9)) == WHITE


def test_hdr10_metadata_is_kept(run):
    display = "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50)"
    x265 = f"-c:v libx265 -x265-params log-level=none:master-display={display}:max-cll=1100,180"
    make_video("in.mp4", "yuv420p10le", "573:512:512", f"{WIDE} smpte2084 -qp 1 {x265}")
    run("in.mp4", "out.mp4")

    assert get_tags("out.mp4") == ["yuv420p10le", "smpte2084", "bt2020"]
    found = merge_side_data(probe("out.mp4", section="frames")[0])
    assert (found["red_x"], found["max_content"]) == ("34000/50000", 1100)


def merge_side_data(frame):
    return {key: value for entry in frame["side_data_list"] for key, value in entry.items()}


def test_hdr10_metadata_in_mp4_boxes_is_kept(run, corpus):
    source = corpus / "android-media" / "sample_with_colr_mdcv_and_clli.mp4"
    small = ("part = crop(src, width=64, height=64)", "out = output(part)")
    run(str(source), "out.mp4", *small, options=("--frames", "0:1"))

    found = merge_side_data(probe("out.mp4", section="frames")[0])
    assert (found["red_x"], found["max_content"]) == ("33899/50000", 1100)


def test_primaries_are_converted_both_ways(run):
    light = TO_2020 @ (((ORANGE / 255 + 0.055) / 1.055) ** 2.4)
    red, green, blue = 1.055 * light ** (1 / 2.4) - 0.055
    luma = 0.2627 * red + 0.678 * green + 0.0593 * blue
    codes = np.rint([16 + 219 * luma, 128 + 224 * (blue - luma) / 1.8814])
    codes = [*codes, round(128 + 224 * (red - luma) / 1.4746)]
    make_video("in.mp4", "yuv420p", ":".join(map(str, codes)), f"{WIDE} bt709")

    run("in.mp4", "out.png")
    np.testing.assert_allclose(Image.open("out.png").getpixel((9, 9)), ORANGE, atol=2)

    Image.new("RGB", (64, 48), tuple(ORANGE)).save("logo.png")
    over = ('logo = input(source="logo.png")', "both = blend(src, logo)", "out = output(both)")
    run("in.mp4", "out.mkv", *over, options=("--codec", "ffv1"))
    assert get_tags("out.mkv")[2] == "bt2020"
    planes = np.frombuffer(ffmpeg("-i out.mkv -f rawvideo -"), np.uint8)
    np.testing.assert_allclose(planes[[0, 64 * 48, -1]], codes, atol=1)


@pytest.mark.parametrize(
    "siting, cb, cr", [("left", 128, 126), ("center", 126, 126), ("topleft", 128, 128)]
)
def test_chroma_is_read_where_it_is_sited(run, siting, cb, cr):
    tags = f"-chroma_sample_location {siting} -colorspace bt709"
    make_video("in.mp4", "yuv420p", "128:64+8*min(X,20):64+8*Y", tags)
    run("in.mp4", "out.png")

    red, _, blue = Image.open("out.png").getpixel((16, 16))
    gray = (128 - 16) * 255 / 219
    expected = [gray + (cr - 128) * 1.5748 * 255 / 224, gray + (cb - 128) * 1.8556 * 255 / 224]
    np.testing.assert_allclose([red, blue], expected, atol=0.6)


def test_fields_are_kept_or_parted_but_never_blended(run):
    # The top field is dark and bluish, and the bottom one, which comes first, light and gray.
    planes = "if(mod(Y,2),200,60):if(mod(Y,2),128,170):128"
    make_video("in.y4m", "yuv420p", planes, "-vf setfield=bff -field_order bb")

    assert "interlaced" in run("in.y4m", "out.y4m").stderr
    assert probe("out.y4m")[0]["field_order"] == "bb"
    np.testing.assert_array_equal(read_luma("out.y4m"), read_luma("in.y4m"))
    run("in.y4m", "out.mp4")
    frame = probe("out.mp4", section="frames")[0]
    assert (frame["interlaced_frame"], frame["top_field_first"]) == (1, 0)

    run("out.mp4", "soft.y4m", "soft = box_blur(src)", "out = output(soft)")
    assert probe("soft.y4m")[0]["field_order"] == "progressive"
    np.testing.assert_allclose(read_luma("soft.y4m"), 200, atol=3)

    run("in.y4m", "top.y4m", 'top = deinterlace(src, field="top")', "out = output(top)")
    samples = np.frombuffer(ffmpeg("-i top.y4m -f rawvideo -"), np.uint8)
    assert set(samples[: 64 * 48]) == {60} and set(samples[64 * 48 :][: 32 * 24]) == {170}


def test_a_quarter_turn_inverts_the_pixel_aspect(pixweld):
    make_video("in.mp4", "yuv420p", "128:128:128", "-vf setsar=32/27")
    write_graph(
        "g.weld",
        "src = input()",
        "once = rotate(src, turns=1)",
        "twice = rotate(once, turns=1)",
        "a = output(once)",
        "b = output(twice)",
    )
    pixweld("run", "g.weld", "-i", "in.mp4", "-o", "a=a.mp4", "-o", "b=b.y4m")
    aspects = [probe(name)[0]["sample_aspect_ratio"] for name in ("a.mp4", "b.y4m")]
    assert aspects == ["27:32", "32:27"]


def test_mirrored_and_turned_video_comes_out_upright(run):
    make_quadrants().save("in.png")
    ffmpeg(f"-i in.png {H264} -pix_fmt yuv420p in.mp4")
    set_track_matrix("in.mp4", 0, -1, -1, 0)

    run("in.mp4", "out.mp4")
    assert_corners(first_frame("out.mp4"), [WHITE, GREEN, BLUE, RED])


def test_a_size_that_changes_is_fitted_to_the_first(run):
    with open("in.h264", "wb") as stream:
        for size, luma in (("64x48", 100), ("32x24", 150), ("48x96", 200)):
            source = f"nullsrc=s={size},format=yuv420p,geq={luma}:128:128"
            stream.write(ffmpeg(f"-f lavfi -i {source} -frames:v 2 {H264} -f h264 -"))
    assert "changes size from 64x48 to 32x24 at frame 2" in run("in.h264", "out.y4m").stderr

    expected = np.repeat([100, 150, 200], 2 * 48 * 64).reshape(6, 48, 64)
    expected[4:, :, :20] = expected[4:, :, 44:] = 16
    np.testing.assert_allclose(read_luma("out.y4m"), expected, atol=1)
