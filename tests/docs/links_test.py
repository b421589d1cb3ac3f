"""Checks that each link in the manual leads to a file and a heading, and that a test runs each guide."""

import pathlib
import re
import sys

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]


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
    yield from (f"nothing links to {page}" for page in CHECKOUT.glob("docs/**/*.md") if page not in linked)

    runners = "".join(
        path.read_text() for path in [CHECKOUT / "tests/docs/CMakeLists.txt", *CHECKOUT.glob("scripts/*")]
    )
    yield from (
        f"no test runs {guide}" for guide in CHECKOUT.glob("docs/*.md") if f"/{guide.name}" not in runners
    )


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
