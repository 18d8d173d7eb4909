"""Each format, parsed by a real parser, with awkward names, titles and prose."""

import datetime
import json
import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random
from urllib.parse import quote
from xml.etree import ElementTree

import bbcode
import liquid
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from engine.basics.mistake import Mistake
from engine.play.autoplay import play_out
from engine.play.turns import begin
from journal.basics.text import one_line
from journal.playing.fight import Fight
from journal.posts.assembly import post_of
from journal.posts.drawing.svg import svg
from journal.posts.publishing import Options, Posts, file_name, post_for, render
from journal.records.history import History
from journal.records.lines import Header, Prose, Step, TitlePage
from tests.reference import FIXTURES
from tests.rosters import encounter, random_encounter, sheet

AWKWARD = "* ** _ [ ] [b] [/i] [/code] | <b> </p> {{ {% %} }} : / \\ ` ``` #tag %% &amp; ~~".split()
AWKWARD += ["🚀", "Жук", "李", "8.", "- ", '"', "'", "Joe", " ", "$x$", "!"]
awkward = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map("".join).map(one_line).filter(bool)
PLAIN = [
    "<b>",
    "<Captain>",
    "a | b",
    "{{ x }}",
    "{% raw %}",
    "{{{",
    "x #tag",
    "100%%",
    "🚀",
    "Жук",
    "a: b/c",
    "[i]x",
    "2 * 3",
    "a_b",
]
prose = st.lists(st.sampled_from(PLAIN), min_size=1, max_size=4).map(" ".join)

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def fought(names=("Ann", "Bob"), title="A Test", story="Story.", tags=(), date="2026-03-04"):
    meeting = encounter(*([sheet(name, "777777", "rifle", skills={"Rifle": 2})] for name in names))
    history = History(Header(1, date, 0, meeting), Path("fight.jsonl"))
    for id, turn in enumerate(play_out(begin(meeting), Random(1))):
        history.take(Step(id, id - 1 if id else None, tuple(turn.events)))
    history.take(Prose(0, (1, 0), f"Begin {story} *end* [link](https://example.com/a_b)"))
    history.take(Prose(1, (2, 0), title, kind="note"))
    history.take(TitlePage(title, tuple(tags)))
    return history


class Page(HTMLParser):
    """Each paragraph, heading, item or diagram: its tag, its text, and the part of that in italics."""

    def __init__(self, html):
        super().__init__()
        self.parts, self.tags, self.open = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag in ("p", "li", "pre", "h1", "h2"):
            self.parts.append([tag, "", ""])
        self.open.append(tag)

    def handle_endtag(self, tag):
        del self.open[len(self.open) - 1 - self.open[::-1].index(tag) :]

    def handle_data(self, data):
        if {"p", "li", "pre", "h1", "h2"} & set(self.open):
            self.parts[-1][1] += data.replace("\u2060", "")
            self.parts[-1][2] += data.replace("\u2060", "") * ("em" in self.open)


def expected_parts(history, story, format="md"):
    parts = []
    for block in post_for([history], Options(format)).blocks:
        parts += {
            "heading": [["h2", block.text, ""]],
            "note": [["p", block.text, block.text]],
            "story": [["p", f"Begin {story} end link", "end"]],
            "roster": [["li", f"{name} {text}", ""] for name, text in block.rows],
            "diagram": [] if format == "html" else [["pre", block.text, ""]],
        }[block.kind]
    return parts


def parts_of(html):
    return [[tag, text.rstrip("\n"), italic] for tag, text, italic in Page(html).parts]


@pytest.mark.parametrize("format", ["md", "hugo", "jekyll", "obsidian", "html"])
@settings(max_examples=60)
@given(
    st.lists(awkward, min_size=2, max_size=2, unique=True),
    awkward,
    prose,
    st.lists(awkward, max_size=2, unique=True),
)
def test_notes_are_wholly_italic_and_all_text_is_intact(format, names, title, story, tags):
    history = fought(names, title, story, tags)
    text, expected = render([history], Options(format)), expected_parts(history, story, format)
    assert all(any(name in part[1] for part in expected) for name in names)
    if format in ("md", "html"):
        expected.insert(0, ["h1", title, ""])
    else:
        _, front, text = text.split("---\n", 2)
        matter = yaml.safe_load(front)
        assert (matter["title"], matter["date"]) == (title, datetime.date(2026, 3, 4))
        assert format == "obsidian" or matter.get("tags", []) == tags
    if format == "jekyll":
        text = liquid.render(text)
    if format == "hugo":
        assert not re.search(r"\{\{[<%]", text)
    if format == "obsidian":
        assert not re.search(r"%%|(?<=\s)#\w", re.sub(r"(?ms)^> (`{3,})$.*?^> \1$", "", text))
        text = text.replace("> [!note]- Game notes\n", "")
    assert parts_of(text if format == "html" else MARKDOWN.render(text)) == expected


@settings(max_examples=60)
@given(st.lists(awkward, min_size=2, max_size=2, unique=True), awkward, prose)
def test_bbcode(names, title, story):
    history = fought(names, title, story)
    parser = bbcode.Parser(replace_links=False, replace_cosmetic=False, newline="\n")
    html = parser.format(render([history], Options("bbcode")))
    page = Page(
        "".join(
            f"<p>{part.strip()}</p>"
            for part in re.sub(r"(?s)<code>.*?</code>|<ul>.*?</ul>", "", html).split("\n\n")
            if part.strip()
        )
    )
    wanted = [[title, ""]] + [part[1:] for part in expected_parts(history, story) if part[0] in ("p", "h2")]
    assert [part[1:] for part in page.parts] == wanted
    assert all(name in "".join(part[1] for part in Page(html).parts) for name in names)


def test_the_page_has_no_scripts_and_the_players_images_stay_images():
    story = "<script>x</script> ![a map](https://example.com/m.png) [x](javascript:y)"
    page = render([fought(story=story)], Options("html"))
    assert not Page(page).tags & {"script", "link"}
    assert '<img src="https://example.com/m.png" alt="a map">' in page
    assert "[x](javascript:y)" in page


def test_the_fragment_leaves_the_blog_its_own_look():
    fragment = render([fought(title="My Title", story="|\n\n| a |\n|---|\n| b |\n\n")], Options("blogger"))
    assert not Page(fragment).tags & {"html", "head", "body", "style", "h1"}
    assert {"svg", "table"} <= Page(fragment).tags
    assert not re.search(r'class=|[";](?:color|background)', fragment)


RICH_STORY = """~~struck~~ and a note[^a]
on a second line, for $5 or $6.

<!--more-->

| Ship | Tons |
|---|---|
| Heron | 200 |

[^a]: The note."""


@pytest.mark.parametrize("format", ["md", "hugo", "jekyll", "obsidian", "html", "blogger"])
def test_story_means_the_same_in_every_format(format):
    text = render([fought(story=RICH_STORY)], Options(format, "story"))
    page = text if format in ("html", "blogger") else MARKDOWN.render(text)
    assert "<s>struck</s> and a note¹<br" in page
    assert re.search(r"<td[^>]*>Heron</td>", page) and "¹ The note." in page
    assert ("<!--more-->" in page) == (format != "obsidian")
    assert format == "obsidian" or "\\" not in text


@pytest.mark.parametrize("format", ["bbcode", "substack"])
def test_a_table_is_a_list_where_there_can_be_none(format):
    text = render([fought(story=RICH_STORY)], Options(format))
    assert "Ship: Heron; Tons: 200" in text and "<table" not in text


def test_obsidian_has_tags_that_it_can_use_and_folds_a_roster_with_its_note():
    text = render([fought(tags=["1105", "solo play"])], Options("obsidian"))
    assert yaml.safe_load(text.split("---\n")[1])["tags"] == ["_1105", "solo-play"]
    assert "> - **Ann**" in text


@pytest.mark.parametrize("format", ["md", "html", "bbcode"])
def test_pictures_are_written_beside_the_post_and_linked(campaign, format):
    history = fought(names=("<Ann>", "Жук & Co"))
    post, *pictures = Posts(campaign.posts, [history]).write(
        campaign.home / "my post.x", Options(format, pictures=True)
    )
    assert pictures and all(quote(each.name) in post.read_text("utf-8") for each in pictures)
    assert all(Image.open(each).format == "PNG" for each in pictures)


@pytest.mark.parametrize("seed", range(12))
def test_a_picture_is_well_formed_and_stays_in_its_frame(campaign, seed):
    fight = Fight.start(campaign.fights, random_encounter(Random(seed), most=8), seed)
    fight.play_out()
    fight.close()
    for picture in [block.picture for block in post_of([fight.history]).blocks if block.picture]:
        drawn = ElementTree.fromstring(svg(picture))
        _, _, wide, high = map(float, drawn.get("viewBox").split())
        assert drawn.get("aria-label") == picture.alt
        for shape in (each for each in drawn if each.get("x")):
            assert 0 <= float(shape.get("x")) <= wide and 0 <= float(shape.get("y")) <= high


@pytest.mark.parametrize("story", ["x\n\n```\nunclosed", "x\n\n<!-- open", "x\n\n<pre>"])
def test_nothing_in_the_story_swallows_the_notes(story):
    assert parts_of(MARKDOWN.render(render([fought(story=story)], Options())))[-1][2].startswith(
        "Played in Rangeband"
    )


@pytest.mark.parametrize(
    "format", ["md", "hugo", "jekyll", "obsidian", "html", "blogger", "substack", "bbcode", "json"]
)
@pytest.mark.parametrize("detail", ["brief", "standard", "teaching"])
def test_the_views_keep_notes_and_story_apart(format, detail):
    history = fought(story="UNICORN")
    story, notes = (render([history], Options(format, view, detail)) for view in ("story", "notes"))
    assert "UNICORN" in story and "UNICORN" not in notes
    assert "Classic Traveller" in notes
    assert not any(
        block.text in story
        for block in post_of([history], "notes", detail).blocks
        if block.kind == "note" and not block.prose
    )


def test_json_has_events_and_prose():
    data = json.loads(render([fought()], Options("json")))
    assert "fight_ended" in [event["type"] for event in data["events"]]
    assert [piece["kind"] for piece in data["prose"]] == ["story", "note"]


def test_the_date_is_never_in_the_future_and_a_fight_has_one_file_name():
    tomorrow = (datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=1)).date().isoformat()
    history = fought(date=tomorrow)
    matter = yaml.safe_load(render([history], Options("hugo")).split("---\n")[1])
    assert matter["date"] <= datetime.datetime.now(datetime.UTC)
    assert matter["slug"] == "a-test"
    assert file_name([history], Options("jekyll")) == f"{tomorrow}-fight.md"


def test_joined_fights_each_have_a_heading_and_share_a_foot():
    text = render([fought(title="One"), fought(title="Two")], Options())
    assert re.findall(r"(?m)^##? .*", text) == ["# One · Two", "## One", "## Two"]
    assert text.count("Played in Rangeband") == 1


def test_an_edited_post_is_never_overwritten_unasked(campaign):
    posts = Posts(campaign.posts, [fought()])
    path = posts.publish()
    assert Posts(campaign.posts, [fought(story="More.")]).publish() == path
    path.write_text("My own edit.")
    assert posts.publish().name == "fight.new.md"
    with pytest.raises(Mistake, match="left alone"):
        posts.write(path, Options())
    assert path.read_text("utf-8") == "My own edit."


TYPED_STORIES = [
    (FIXTURES / "faults" / "typed-story.txt").read_text(encoding="utf-8"),
    "[Log]: nothing to report\n\n    Four spaces, and *stress*.",
    "- a list\n\n        deep inside it\n\n```\nnever closed",
    "> " * 40 + "quoted",
    "*a " * 3000 + "b" + "* c" * 3000,
]


@pytest.mark.parametrize("story", TYPED_STORIES, ids=lambda story: story[:12])
def test_story_is_prose_and_keeps_every_word(story):
    history = fought(story=story)
    pages = [
        render([history], Options("html", "story")),
        MARKDOWN.render(render([history], Options(view="story"))),
    ]
    for page in pages:
        assert "<pre>" not in page
    for text in (*pages, render([history], Options("bbcode", "story"))):
        assert all(word in text for word in set(re.findall(r"[A-Za-z]+", story)))


AS_TYPED = [
    "1105. The war began.",
    "3. Ready\n2. Steady\n1105. Go",
    "42.",
    "Pay is 2D6*10 or 1D6*100, f**k it, s**t, and it`s Mara`s.",
    "+ 2 DM for cover\n- 1 DM for range",
    "* * * Later * * *",
    ">8 needed",
    "See https://example.com/_logs_/Regina_(SM_1910)_(world)~a.",
]


@pytest.mark.parametrize("format", ["md", "html"])
@pytest.mark.parametrize("typed", AS_TYPED)
def test_what_only_looks_like_markdown_stays_as_typed(format, typed):
    text = render([fought(story=f"here.\n\n{typed}\n\n")], Options(format, "story"))
    page = text if format == "html" else MARKDOWN.render(text)
    assert typed.replace("\n", "") in [part[1].replace("\n", "") for part in Page(page).parts]
    assert "https" not in typed or 'href="https://example.com/_logs_/Regina_' in page


def test_a_table_keeps_its_extra_cells_and_not_the_sentence_under_it():
    story = "here.\nName | UPP\n---|---\nMara | 777 | Pilot-1\nShe closed the file.\n\n1. One\n   1. Inner\n2. Two\n\n"
    page = render([fought(story=story)], Options("html", "story"))
    assert "<td>Pilot-1</td>" in page and "<p>She closed the file.</p>" in page
    assert "<ol><li>One<ol><li>Inner</li></ol></li><li>Two</li></ol>" in page
