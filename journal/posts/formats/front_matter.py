"""What Hugo, Jekyll and Obsidian read above a post."""

import datetime
import json
import re

from journal.posts.post import Post


def front_matter(post: Post, flavour: str) -> str:
    lines = [
        f"title: {_quoted(post.title)}",
        f"date: {post.date if flavour == 'obsidian' else _begun(post.date)}",
    ]
    if flavour == "jekyll":
        lines.insert(0, "layout: post")
    if flavour == "hugo":
        lines.append(f"slug: {_quoted(post.name)}")
    tags = [_obsidian_tag(tag) for tag in post.tags] if flavour == "obsidian" else post.tags
    if any(tags):
        lines += ["tags:", *(f"  - {_quoted(tag)}" for tag in tags if tag)]
    return "\n".join(["---", *lines, "---"])


def _quoted(text: str) -> str:
    """A JSON string is a valid quoted YAML string."""
    return json.dumps(text, ensure_ascii=False)


def _obsidian_tag(tag: str) -> str:
    """It may have no spaces, and needs something besides digits."""
    tag = re.sub(r"[^\w/-]+", "-", tag).strip("-")
    return f"_{tag}" if tag.isdigit() else tag


def _begun(date: str) -> str:
    """A site builder leaves out a post from the future, and Hugo takes a bare date to be in UTC.

    East of Greenwich a day begins before it does there, so until then it is given with the earliest time zone.
    """
    now = datetime.datetime.now(datetime.UTC)
    if date <= now.date().isoformat():
        return date
    earliest = now.astimezone(datetime.timezone(datetime.timedelta(hours=14))).date().isoformat()
    return f"{min(date, earliest)}T00:00:00+14:00"
