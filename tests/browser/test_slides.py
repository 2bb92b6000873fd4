"""Every slide of every lesson, as jupyterlab-rise presents it on a projector."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(f"{path.parent.name}/{path.stem}" for path in NOTEBOOKS.glob("*/[0-9]*.ipynb"))

MEASURE = """slide => {
    const shown = selector => [...slide.querySelectorAll(selector)].filter(e => e.offsetHeight);
    const parts = shown(".jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller");
    const words = shown(".jp-RenderedHTMLCommon").map(e => e.innerText).join(" ");
    const boxes = shown(".jp-Cell").map(e => e.getBoundingClientRect());
    return {
        title: slide.innerText.trim().split("\\n")[0],
        too_tall: Math.max(0, slide.scrollHeight - innerHeight),
        off_screen: boxes.some(box => box.left < -1 || box.right > innerWidth + 1),
        too_wide: Math.max(0, ...parts.map(e => e.scrollWidth - e.clientWidth - 2)),
        raw_markup: /\\$|\\\\[a-z]{3}|\\*\\*/.test(words) || shown("mjx-merror").length > 0,
    };
}"""

GO_TO = """number => {
    postMessage(JSON.stringify({method: "slide", args: [number, 0]}), "*"); // reveal.js listens
    return document.querySelectorAll(".slides > section")[number].matches(".present");
}"""


def present(page, lab, lesson):
    page.goto(lab.url(f"rise/{lesson}.ipynb"))
    expect(page.locator(".reveal.ready .slides")).to_have_css("--jp-content-line-height", "1.4")
    page.wait_for_timeout(2000)  # it rearranges its slides a few times


def slides(page):
    """Go through the show, with every fragment and folded answer open."""
    page.add_style_tag(
        content=".fragment { opacity: 1 !important; visibility: inherit !important }"
    )
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    for number, slide in enumerate(page.locator(".slides > section > section").all()):
        page.wait_for_function(GO_TO, arg=number, polling=100)
        yield slide


@pytest.mark.parametrize(
    ("lesson", "width", "height"),
    [(lesson, 1280, 720) for lesson in LESSONS]
    + [("en/05_id3", 1920, 1080), ("zh/07_pruning", 1024, 768)],
)
def test_every_slide_fits(lab, page, lesson, width, height, tmp_path_factory):
    page.set_viewport_size({"width": width, "height": height})
    pictures, faults = tmp_path_factory.mktemp(lesson.replace("/", "_")), []
    present(page, lab, lesson)
    for number, slide in enumerate(slides(page), 1):
        page.screenshot(path=pictures / f"{number:02}.png")
        measured = slide.evaluate(MEASURE)
        if found := {name: value for name, value in measured.items() if value and name != "title"}:
            faults.append(f"slide {number}, {measured['title']}: {found}")
    assert number > 3
    expect(page.locator(".jp-Dialog, .dt-steps:not(:has(button))")).to_have_count(0)
    assert not faults, "\n".join([*faults, f"Screenshots are in {pictures}"])


def test_a_stepper_takes_the_arrow_keys_until_its_last_step(lab, page):
    present(page, lab, "zh/05_id3")
    slide = next(slide for slide in slides(page) if slide.locator(".dt-steps").count())
    slider = slide.locator("input[type=range]")
    slide.get_by_role("button", name="下一步").click()
    expect(slider).to_have_value("1")
    for step in range(2, int(slider.get_attribute("max")) + 1):
        page.keyboard.press("ArrowRight")
        expect(slider).to_have_value(str(step))
        expect(slide).to_contain_class("present")
    page.keyboard.press("ArrowRight")
    expect(slide).not_to_contain_class("present")
