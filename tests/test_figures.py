"""A model that takes pictures is shown each where it stands."""

import base64
import io
import json
import re
from pathlib import Path

import docx
import pytest
from docx.oxml import OxmlElement
from PIL import Image

from .drafts import draft_of, paragraph
from .scripts import able


def chart(name="chart.png", **saving):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (400, 200), "red")
    image.paste("blue", (200, 0, 400, 200))
    image.save(name, **saving)
    return name


def pictures(call):
    found = re.findall(r"data:image/\w+;base64,([\w+/=]+)", json.dumps(call.body))
    return [Image.open(io.BytesIO(base64.b64decode(data))) for data in found]


def with_figure(address):
    Path("draft.md").write_text(draft_of(6).replace(paragraph(3), f"{paragraph(3)}\n\n![Sales by month]({address})"))


@pytest.fixture
def seeing(command, server):
    def read(source="draft.md", model="openai:gpt-4o"):
        server.calls.clear()
        outcome = command("read", source, "--model", model, "--base-url", f"{server.address}/v1", "--json")
        assert outcome.code == 0, outcome.err
        return outcome, [call for call in server.calls if pictures(call)]

    return read


def test_a_figure_is_shown_at_its_place_and_counted_in_the_estimate(seeing, server):
    with_figure("chart.png")
    without, _ = seeing()
    chart()
    outcome, shown = seeing()
    assert sorted(call.reader for call in shown) == ["Lena", "Sam"]
    assert "Sales by month" in shown[0].text.rpartition("<text>")[2]
    assert "Readers were shown 1 picture." in outcome.json["caveats"]
    assert "not shown" not in str(outcome.json["caveats"])
    tokens = [int(re.search(r"cost: ([\d,]+)", one.err)[1].replace(",", "")) for one in (without, outcome)]
    assert tokens[1] - tokens[0] == 2 * 107


def test_any_other_model_gets_the_caption_and_the_result_says_so(command, seeing, server):
    with_figure(chart())
    outcome, shown = seeing(model="fake")
    assert shown == []
    assert "had only any caption" in str(outcome.json["caveats"])
    server.script = lambda call: {"answer": "Orange."} if pictures(call) else able(call)
    command("model", "check", *server.flags)
    assert len(seeing(model="fake")[1]) == 2


def test_a_photographs_own_data_stays_behind(seeing):
    exif = Image.Exif()
    exif[0x010F] = "zzcamera"
    with_figure(chart("my photo.jpg", exif=exif).replace(" ", "%20"))
    (picture,) = pictures(seeing()[1][0])
    assert "zzcamera" not in str(picture.info) + str(dict(picture.getexif()))


@pytest.mark.parametrize("way", ["../private.png", "link.png", "absolute", "address", "not-a-picture.png"])
def test_nothing_is_fetched_or_taken_from_outside_the_project(seeing, server, way):
    outside = Path(chart("../private.png")).resolve()
    Path("link.png").symlink_to(outside)
    Path("not-a-picture.png").write_text("a password")
    fetched = []
    server.pages["/chart.png"] = fetched.append
    with_figure({"absolute": outside, "address": f"{server.address}/chart.png"}.get(way, way))
    assert seeing()[1] == fetched == []


def illustrated(crop=None):
    document = docx.Document()
    document.add_paragraph(paragraph(1))
    shape = document.add_picture(chart())
    if crop:
        next(shape._inline.iter("{*}blip")).addnext(OxmlElement("a:srcRect", crop))
    for number in (2, 3):
        document.add_paragraph(paragraph(number))
    document.save("draft.docx")
    return Path("draft.docx").absolute()


def test_what_word_crops_away_is_not_sent(seeing):
    (picture,) = pictures(seeing(illustrated({"r": "50000"}))[1][0])
    assert picture.getcolors() == [(200 * 200, (255, 0, 0))]


def test_a_pdfs_figure_is_drawn_from_its_page(seeing, office):
    (picture,) = pictures(seeing(office(illustrated(), "pdf"))[1][0])
    assert picture.width / picture.height == pytest.approx(2, abs=0.05)
    assert picture.getpixel((20, 20))[0] > 200
    assert picture.getpixel((picture.width - 20, 20))[2] > 200


def test_a_redrawn_figure_is_a_change(command, seeing, server):
    with_figure(chart())
    _, (first, _) = seeing()
    Image.new("RGB", (400, 200), "green").save("chart.png")
    server.calls.clear()
    assert "has not changed" not in command("again").out
    assert min(call.passage for call in server.asked("needle")) == first.passage
