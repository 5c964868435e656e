import shutil
import subprocess
from dataclasses import replace

import pytest

from atomgraph.render.html import notebook_html, report_page
from atomgraph.render.overview import Overview
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

HOSTILE = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'> {{ 7 * 7 }}"
DRAWN = "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"

# Nodes that leave the page, overlap, or lie under a line that does not start or end at them.
COLLISIONS = """() => {
  const nodes = [...document.querySelectorAll(".node")].filter((node) => node.checkVisibility());
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  const origin = document.querySelector(".lines").getBoundingClientRect();
  const inside = (x, y) => (box) => box.left < x && x < box.right && box.top + 1 < y && y < box.bottom - 1;
  let count = boxes.filter((box) => box.right > origin.right).length;
  count += boxes.filter((a) => boxes.some((b) => a !== b && inside(a.left, a.top + 5)(b))).length;
  for (const wire of document.querySelectorAll("g:not(.sequential) > .wire")) {
    for (let along = 0, length = wire.getTotalLength(); along < length; along += 25) {
      const { x, y } = wire.getPointAtLength(along);
      count += boxes.some(inside(x + origin.left, y + origin.top));
    }
  }
  return count;
}"""


def texts(locator):
    return [text.strip() for text in locator.all_inner_texts()]


def style(locator, name):
    return locator.first.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def test_the_page_draws_every_use_and_fetches_nothing(show, refuted):
    tab = show(report_page(refuted))
    tab.wait_for_selector(".wire")
    uses = [edge for edge in refuted.graph.edges if edge.kind != "sequential"]
    assert tab.locator(".wire:visible").count() == len(uses) == 7
    assert refuted.findings[0].message in tab.inner_text(".first-error .callout")
    assert "".join(tab.locator("mark.proved").all_text_contents()) == refuted.findings[0].span.of(
        refuted.solution
    )
    assert style(tab.locator(".row.inherited .text"), "color") != style(
        tab.locator(".row.holds .text"), "color"
    )
    assert tab.fetched == [tab.url]


@pytest.mark.parametrize("where", ["report", "overview", "notebook"])
def test_script_tags_stay_text(show, verify, where):
    report = verify([f"6 * 14 = 85 {HOSTILE}", "The answer is 85."], problem=f"Is {HOSTILE} 6 * 14?")
    atoms = tuple(replace(atom, label=HOSTILE, unit=HOSTILE) for atom in report.graph.atoms)
    report = replace(report, reason=HOSTILE, graph=replace(report.graph, atoms=atoms))
    overview = Overview()
    overview.add(report, HOSTILE)
    pages = {"report": report_page(report), "overview": overview.page(), "notebook": notebook_html(report)}
    frame = show(pages[where]).frames[-1]
    assert HOSTILE in frame.text_content(".first-error .text")
    assert (frame.locator("script").count(), frame.locator("img").count()) == (1, 0)
    assert frame.evaluate("window.ran ?? parent.ran") is None


def test_proof_and_suspicion_differ_by_more_than_colour(show, refuted, suspect):
    def marks(report):
        tab = show(report_page(report))
        callout = tab.locator(".first-error .callout")
        return (
            tab.inner_text(".first-error .sign"),
            style(callout, "borderTopStyle"),
            texts(callout.locator("b")),
        )

    assert marks(refuted) == ("✗", "solid", ["FIRST ERROR · PROVED WRONG"])
    assert marks(suspect) == ("?", "dashed", ["FIRST ERROR · SUSPECTED, NOT PROVED"])


def test_pointing_at_a_number_lights_its_origin_and_its_uses(show, refuted):
    tab = show(report_page(refuted))
    tab.wait_for_selector(".wire")
    tab.hover("[data-step='2'] .text >> text=84")
    assert texts(tab.locator(".text .lit")) == ["84", "84"]
    assert texts(tab.locator(".problem .text .source")) == ["6", "14"]
    assert texts(tab.locator(".node.lit")) == ["6 × 14 = 84"]
    assert tab.locator(".lines .lit").count() == 3
    assert tab.inner_text(".trace").endswith(
        "step 1, using 6 coops and 14 hens from the problem. It goes to step 2."
    )
    tab.hover("h2")
    assert tab.locator(".lit").count() == 0


def test_escape_lets_go_of_a_number_clicked_in_the_text(show, refuted):
    tab = show(report_page(refuted))
    tab.click("[data-step='2'] .text >> text=84")
    tab.hover("h2")
    assert tab.locator(".node.lit").count() == 1
    tab.keyboard.press("Escape")
    assert tab.locator(".lit").count() == 0


def test_the_keyboard_walks_the_graph(show, refuted):
    tab = show(report_page(refuted))

    def press(key):
        tab.keyboard.press(key)
        return "".join(texts(tab.locator(".node.lit")))

    assert press("Tab") == "84 - 19 = 63"
    assert press("ArrowLeft") == "6 × 14 = 84"
    assert press("ArrowRight") == "84 - 19 = 63"
    assert press("ArrowDown") == "63 + 8 = 71"
    press("Enter")
    assert press("Tab") == "63 + 8 = 71"
    assert press("Escape") == ""


def test_attention_is_shown_on_request_and_not_as_a_reason(show, refuted):
    edges = tuple(replace(edge, attention=0.25) for edge in refuted.graph.edges)
    tab = show(report_page(replace(refuted, graph=replace(refuted.graph, edges=edges))))
    tab.wait_for_selector(".wire")
    assert tab.locator(".lines text:visible").count() == 0
    tab.check("text=Show attention")
    assert set(tab.locator(".lines text:visible").all_text_contents()) == {"25%"}
    assert "not a reason" in tab.inner_text(".caveat:visible")


def test_maths_is_typeset_and_its_numbers_can_be_followed(show, verify):
    tab = show(report_page(verify([r"\(6 \times 14 = 84\)", r"\[\frac{84}{6} = 14\]", r"\boxed{14}"])))
    above, below = (
        tab.locator(part).bounding_box()
        for part in (".text mfrac > :first-child", ".text mfrac > :last-child")
    )
    assert above["y"] + above["height"] <= below["y"] + 1
    assert "\\" not in tab.inner_text(".sheet")
    assert tab.locator(".text mfrac [data-atom]").all_text_contents() == ["84", "6"]


def test_an_equation_in_symbols_can_be_followed(show, verify):
    tab = show(report_page(verify(["So $2x = 8$.", "Then $x = 4$."], problem="Solve $2x + 1 = 9$.")))
    tab.hover("[data-step='1'] .text .infix")
    assert tab.locator(".node.lit .label").all_text_contents() == ["2x=8"]
    assert tab.locator(".problem .text .source").all_text_contents() == ["2x+1=9"]


def test_a_false_boxed_fraction_is_underlined_and_not_struck_through(show, verify):
    tab = show(report_page(verify(r"\[ \frac{1}{6} \cdot \frac{5}{6} = \boxed{\frac{5}{12}} \]")))
    mark, box = (tab.locator(part).first.bounding_box() for part in ("mark.proved", ".text [notation=box]"))
    assert box["y"] + box["height"] <= mark["y"] + mark["height"]
    assert style(tab.locator("mark.proved"), "textDecorationLine") == "none"
    assert tab.locator(".figures mfrac > *").all_text_contents() == ["5", "12"]


@pytest.fixture(scope="module")
def trace(verify):
    thinking = "<think>\n" + "Let me see.\n\n" * 80 + "So 6 * 14 = 84.\n\n" + "Good.\n\n" * 80 + "</think>\n"
    return verify(thinking + "6 * 14 = 84.\n84 - 19 + 8 = 73.\nThe answer is 73.")


def test_thinking_is_folded(show, trace):
    tab = show(report_page(trace))
    tab.wait_for_selector(".wire", state="attached")
    assert not tab.locator(".thinking .text").first.is_visible()
    tab.click(".thinking summary")
    assert tab.locator(".thinking .text").first.is_visible()
    tab.evaluate(DRAWN)
    assert tab.evaluate(COLLISIONS) == 0


def test_thinking_opens_at_a_slip(show, trace):
    start = trace.solution.index("6 * 14")
    step = next(index for index, step in enumerate(trace.steps) if start < step.span.end)
    slip = Finding(FindingKind.MENDED_SLIP, step, Span(start, start + 11), "A slip.")
    tab = show(report_page(replace(trace, findings=(slip,))))
    tab.evaluate(DRAWN)
    mark, text = (
        tab.locator(f".thinking {part}").first.bounding_box() for part in ("mark", ".text:has(mark)")
    )
    assert text["y"] <= mark["y"] <= text["y"] + text["height"] <= text["y"] + 800


def test_sixty_steps_fit_a_desk_and_a_phone(show, verify):
    totals = [84 + 19 * n for n in range(60)]
    steps = ["6 * 14 = 84", *(f"Then {total} + 19 = {total + 19}." for total in totals[:-2])]
    tab = show(report_page(verify([*steps, f"In the end {totals[-2]} + 8 + 84 = 5. The answer is 5."])))
    for width in (1280, 360):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.evaluate(DRAWN)
        assert tab.locator(".wire").count() > 100
        assert tab.evaluate(COLLISIONS) == 0
        assert tab.evaluate("document.documentElement.scrollWidth") == width
    key = tab.locator(".strip button").first.bounding_box()
    assert min(key["width"], key["height"]) >= 40
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert 0 < tab.locator(".first-error").bounding_box()["y"] < 800


def test_it_follows_the_dark_setting(show, refuted):
    tab = show(report_page(refuted))
    light = style(tab.locator("body"), "backgroundColor")
    tab.emulate_media(color_scheme="dark")
    assert style(tab.locator("body"), "backgroundColor") != light


def test_a_notebook_frame_grows_to_fit(show, verify):
    tab = show(verify([f"{n} + 1 = {n + 1}" for n in range(6, 26)] + ["#### 26"])._repr_html_())
    tab.wait_for_function("document.querySelector('iframe').offsetHeight > 1000")
    assert tab.frames[-1].evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_headline_and_the_gutter_use_the_writer_s_numbers(show, verify):
    text = "First, 6 * 14 = 84.\n\nStep 1: Sell. 84 - 19 = 65.\n\nStep 2: Buy. 65 + 8 = 71."
    tab = show(report_page(verify(text)))
    assert tab.inner_text("h2") == "Step 2 is wrong"
    assert tab.inner_text(".first-error .number") == "2"
    assert tab.inner_text(".first-error .text").startswith("Step 2")
    tab.hover(".node.refuted")
    assert "worked out in step 2, using 65 from step 1" in tab.inner_text(".trace")


def test_nothing_is_green_where_nothing_was_checked(show, consistent):
    def summary(report):
        tab = show(report_page(report))
        return tab.inner_text("h2"), style(tab.locator(".summary .badge"), "color")

    headline, green = summary(consistent)
    unchecked = summary(replace(consistent, claims_checked=0))
    assert (headline, unchecked[0]) == ("No error found", "No step was checked")
    assert unchecked[1] != green


def test_a_proof_shows_its_rule_correction_and_mistake(show, corrected):
    callout = show(report_page(corrected)).inner_text(".first-error .callout")
    assert all(words in callout for words in ("sums", "Should be 84 - 19 = 65", "Lost borrow"))


def test_a_doubt_shows_its_witness_and_is_no_proof(show, doubted):
    tab = show(report_page(doubted))
    callout = tab.locator(".first-error .callout")
    assert "Doubt: Step 2 gives 56, and this has 65." in callout.inner_text()
    assert "Perhaps 56 + 8" in callout.inner_text()
    assert style(callout, "borderTopStyle") == "dashed"
    assert tab.locator(".sheet :is(.refuted, .proved)").count() == 0


def test_a_place_with_no_reason_is_called_a_guess(show, suspect):
    tab = show(report_page(suspect))
    assert "only a guess" in tab.inner_text("h2")
    assert "The place is a guess" in tab.inner_text(".first-error .callout")


def test_the_bar_says_how_long_the_thinking_is_and_no_tag_shows(show, trace):
    tab = show(report_page(trace))
    assert (
        tab.inner_text(".thinking summary")
        == "Thinking 328 words · under 1% checked in full, the rest screened"
    )
    assert "think>" not in tab.text_content(".sheet")


def test_long_thinking_stays_folded_and_its_bar_leads_to_its_slip(show, verify):
    wait = "Let me see.\n\n" * 150
    sums = ["6 * 14 = 84.", "84 - 19 = 65.", "37 * 11 = 417.", "65 + 8 = 73."]
    thinking = "".join(f"{wait}{each}\n\n" for each in sums)
    tab = show(report_page(verify(f"<think>{thinking}</think>The answer is 73.")))
    assert tab.locator(".thinking[open]").count() == 0
    assert all(text.strip() for text in tab.locator(".row .text").all_text_contents())
    tab.click("text=Show the first")
    assert 0 < tab.locator(".thinking mark").first.bounding_box()["y"] < 800


def test_a_note_leads_to_its_slip(show, verify):
    wait = "Let me see.\n\n" * 80
    thinking = f"<think>So 6 * 14 = 74.\n\n{wait}Then 84 - 19 = 75.\n\n{wait}</think>\n"
    tab = show(report_page(verify(thinking + "6 * 14 = 84.\n84 - 19 + 8 = 73.\nThe answer is 73.")))
    assert tab.inner_text(".thinking summary").endswith("2 slips")
    tab.locator(".note", has_text="not 75").get_by_text("Show where").click()
    mark, text = tab.locator("mark.found"), tab.locator(".thinking .text").bounding_box()
    assert "84" in mark.inner_text()
    assert max(0, text["y"]) <= mark.bounding_box()["y"] <= min(800, text["y"] + text["height"])


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_block_of_cases_is_one_row_with_a_node_for_each_line(show, verify, is_listed):
    text = "We have\n\\[\n\\begin{cases}\nx + y = 5 \\\\\nx - y = 1\n\\end{cases}\n\\]\nSo $x = 3$."
    tab = show(report_page(verify(text.split("\n") if is_listed else text, problem="Find $x$.")))
    assert all(texts(tab.locator(".row .text")))
    assert tab.locator(".row:has(mtable) .node .label").all_text_contents() == ["x+y=5", "x−y=1"]


def test_a_root_is_drawn_with_a_font_that_can_stretch_it(show, verify):
    fonts = shutil.which("fc-list") and subprocess.run(["fc-list"], capture_output=True, text=True).stdout
    if "DejaVu Math" not in (fonts or ""):
        pytest.skip("DejaVu's maths font is not installed")
    tab = show(report_page(verify(r"\[ \sqrt{\frac{9}{4}} = 2 \]")))
    tools = tab.context.new_cdp_session(tab)
    page = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    number = tools.send("DOM.querySelector", {"nodeId": page, "selector": ".text msqrt mn"})
    [font] = tools.send("CSS.getPlatformFontsForNode", number)["fonts"]
    assert "Math" in font["familyName"]


def test_a_phantom_is_not_seen_and_a_cancelled_number_is_struck(show, verify):
    tab = show(report_page(verify(r"$\boxed{\phantom{12}5}$ and $\xcancel{7}$ and $\bcancel{8}$")))
    assert not tab.locator(".text mn", has_text="12").is_visible()
    struck = tab.locator(".text [notation*=strike]").all()
    assert [style(each, "backgroundImage").count("gradient") for each in struck] == [2, 1]


def test_no_node_is_cut_off_on_a_phone(show, verify):
    long = " + ".join(f"{n}x^{{{n}}}" for n in range(2, 9))
    steps = [f"$y = {long}$", r"$z = \frac{y^2 + 2y + 1}{y - 7}$", "$w = 2z$", rf"$\boxed{{{long}}}$"]
    tab = show(report_page(verify(steps, problem="Find $y$.")))
    for width in (360, 1280):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.evaluate(DRAWN)
        assert tab.eval_on_selector_all(".node", "all => all.every(n => n.scrollWidth <= n.clientWidth)")
        assert tab.locator(".node:not(.stub)").count() >= 2


def test_a_guessed_source_is_drawn_and_named_as_a_guess(show, verify):
    tab = show(
        report_page(verify(["6 * 14 = 84", "After the sale it has 65 hens.", "65 + 8 = 73", "#### 73"]))
    )
    tab.wait_for_selector(".wire")
    guessed, written = tab.locator(".guessed .wire"), tab.locator(".numerical:not(.guessed) .wire")
    assert guessed.count() == 2
    assert style(guessed, "strokeDasharray") != style(written, "strokeDasharray") == "none"
    assert "a guessed source" in tab.inner_text("atom-report > footer")
    tab.hover("[data-step='2'] .node")
    assert "using perhaps 19 hens from the problem; 84 from step 1 (a guess)" in tab.inner_text(".trace")


def test_a_number_in_tex_is_no_money(show, verify):
    tab = show(report_page(verify("We get $82 - 5 = 77$.", problem="Take $5$ from $82$. What is left?")))
    assert sorted(texts(tab.locator(".node.given .label"))) == ["5", "82"]


@pytest.mark.parametrize(
    "form",
    ["```python\n{}\n```\n```output\n{}\n```", "<tool_call>{}</tool_call><tool_response>{}</tool_response>"],
)
def test_code_is_shown_as_written_and_its_output_is_a_node(show, verify, form):
    program = ["for n_1 in [6]:", "    # $hens$", "    print(n_1 * 14 * 1**2 - 19 + 2^3)"]
    tab = show(report_page(verify(f"Count:\n{form}\nThe answer is 73.".format("\n".join(program), "73"))))
    assert tab.locator(".program").all_inner_texts() == program
    assert texts(tab.locator(".printed")) == texts(tab.locator(".node.output")) == ["73"]
    assert tab.locator(".sheet math").count() == 0
    assert "Score" not in tab.text_content(".figures")
    assert not any(mark in tab.inner_text(".sheet") for mark in ("`", "tool_"))


def test_on_a_phone_a_wrong_equation_is_not_cut_down_to_its_right_side(show, verify):
    tab = show(report_page(verify(["4x + 1 = 30", "x = 29/4"], problem="Solve 4(x + 3) - 2 = 30.")))
    tab.set_viewport_size({"width": 360, "height": 800})
    assert tab.text_content(".node.refuted .value").replace(" ", "") == "4x+1=30"
    assert "7.25" not in tab.text_content(".node.answer .value")
