"""Checks the manual's links, that a test runs each guide, and that the guides can share a folder."""

import collections
import pathlib
import re
import sys

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
PACKAGED = {"CHANGELOG.md", "LICENSE", "README.md", "docs", "examples"}


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults():
    pages = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")]
    linked = set()
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = (page.parent / path).resolve() if path else page
            linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.relative_to(CHECKOUT)} links to {path}#{anchor}"
            elif target.relative_to(CHECKOUT).parts[0] not in PACKAGED:
                yield f"{page.relative_to(CHECKOUT)} links to {path}, which the packages lack"
    yield from (f"nothing links to {page}" for page in CHECKOUT.glob("docs/**/*.md") if page not in linked)

    runners = "".join(
        path.read_text() for path in [CHECKOUT / "tests/docs/CMakeLists.txt", *CHECKOUT.glob("scripts/*")]
    )
    yield from (
        f"no test runs {guide}" for guide in CHECKOUT.glob("docs/*.md") if f"/{guide.name}" not in runners
    )

    guides = "".join(guide.read_text() for guide in CHECKOUT.glob("docs/*.md"))
    outputs = collections.Counter(re.findall(r"oclze .*?-o (\S+)", guides))
    yield from (f"the guides make {name} {count} times" for name, count in outputs.items() if count > 1)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
