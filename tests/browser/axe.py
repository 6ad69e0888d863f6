"""Checks a page, or a part of it, against WCAG 2.2 AA with axe-core."""

from pathlib import Path

from tests.support.servers import require

SOURCE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# All that a theme can change, and quicker.
COLOURS = ["color-contrast", "link-in-text-block"]

_RUN = """async ([within, runOnly]) => {
    const options = {runOnly, resultTypes: ["violations"], preload: false};
    const {violations} = await axe.run(within ?? document, options);
    return violations.flatMap(({id, nodes}) =>
        nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def violations(page, within=None, rules=TAGS):
    """A line for each fault in the page as it now is, or in what the selector `within` finds."""
    require("npm")
    # The content security policy would refuse a script element.
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE.read_text(encoding="utf-8"))
    return page.evaluate(_RUN, [within, rules])
