"""Where a post can go, and how it gets there."""

from typing import Literal, NamedTuple

from journal.posts.publishing import Format


class Destination(NamedTuple):
    name: str
    format: Format
    by: Literal["clipboard", "browser", "file"]
    next_step: str
    pictures: bool = False
    """Whether its pictures go as PNG files unless the player says not."""


A_FILE = Destination("A Markdown file", "md", "file", "GitHub and Reddit take it as it is.")
DESTINATIONS = (
    Destination(
        "Blogger", "blogger", "clipboard", "In a new post, switch the pencil to HTML view, and paste."
    ),
    Destination("WordPress", "md", "clipboard", "In a new post, click in the first empty block, and paste."),
    Destination(
        "Substack",
        "substack",
        "browser",
        "Select all, copy, and paste into a new post; then drag in the PNG files.",
        True,
    ),
    Destination("A forum", "bbcode", "clipboard", "In a new message, switch to BB code, and paste."),
    Destination("Hugo", "hugo", "file", "Move it and any pictures into your site's content/posts.", True),
    Destination(
        "Jekyll", "jekyll", "file", "Move it into your site's _posts, and any pictures into assets.", True
    ),
    Destination("Obsidian", "obsidian", "file", "Move it and any pictures into your vault.", True),
    Destination("A web page", "html", "browser", "It is one file, to send or to put on any site."),
    A_FILE,
    Destination("A JSON file", "json", "file", "It has every event and all your story, for scripts."),
)
