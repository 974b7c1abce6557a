"""axe-core on every type of page, in both colour schemes."""

import pytest

from dev import ROOT

PAGES = [
    *("index.html", "a-z.html", "screen.html", "search.html?q=1st level cleric"),
    *("rules/index.html", "rules/combat.section.html", "rules/prone.html", "rules/bless.html"),
    *("rules/old-well.html", "rules/saga.html", "rules/budget.editor.html", "kinds/spell.html"),
    *("print.html#cards=rules/bless,rules/saga", "print.html#book=table"),
]
SERIOUS = """async () => (await axe.run({preload: false})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => `${location.pathname} ${id}: ${nodes[0].html}`)"""


def serious_faults(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(SERIOUS)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_serious(open_page, device, scheme):
    page = open_page("rules/topple.html", color_scheme=scheme)
    root = page.url.removesuffix("rules/topple.html")
    page.get_by_role("button", name="Pin").click()
    link = page.locator(".entry a").first
    link.tap() if device == "phone" else link.hover()
    page.get_by_role("dialog").wait_for()
    faults = serious_faults(page)
    page.keyboard.press("Escape")
    page.get_by_role("searchbox").fill("shield")
    page.get_by_role("option").first.wait_for()
    faults += serious_faults(page)
    for path in PAGES:
        page.goto(root + path)
        page.locator('[aria-busy="true"]').wait_for(state="detached")
        faults += serious_faults(page)
    assert faults == []
