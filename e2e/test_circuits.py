"""Typing a formula, and working the circuit that computes it."""

import pytest

from e2e.expecting import expect
from e2e.test_access import LOOKS, check
from tests.sweeps import sample


def switch(page, name):
    return page.get_by_role("switch", name=name, exact=True)


def expect_lamp(page, bit):
    expect(page.locator("#on-its-way")).to_be_hidden()
    expect(page.locator("#reading .lamp")).to_have_text(f"Output {bit}")


def test_typing_a_formula_and_flipping_a_switch(visit):
    game = visit("/circuits")
    page, field = game.page, game.page.get_by_label("Type a formula")
    field.fill("rain and and not roof")
    field.press("Enter")
    expect(page.locator("#mistake")).to_contain_text("A variable is missing before “and”.")
    expect(field).to_be_focused()
    game.keys("Backspace Enter")  # the mistake is selected
    expect(page.locator("#circuit-play")).to_have_text("Pause")
    assert "formula=rain+and" in page.url
    expect_lamp(page, 0)

    switch(page, "rain").click()
    expect(page.locator("#on-its-way")).to_be_visible()
    expect_lamp(page, 1)
    expect(page.locator("#announcer")).to_have_text("Output 1")
    expect(page.locator("#truth [aria-current] td")).to_have_text(["1", "0", "1"])

    page.locator("[data-row='11'] td").last.click()
    expect(switch(page, "roof")).to_be_checked()
    expect_lamp(page, 0)
    game.press("Open in the editor")
    assert game.ready().stored().population > 100


def test_quick_flips_over_a_slow_link_all_count(visit, link):
    game = visit("/circuits?example=adder", at=link)
    page = game.page
    expect(page.locator("#circuit-play")).to_have_text("Pause")
    link.round_trip = 0.3
    for name in ["a1", "b0", "a1", "b1", "a0", "a1"]:
        switch(page, name).click()
    expect(page.locator("#truth [aria-current]")).to_have_attribute("data-row", "1111")
    game.press("Skip the wait")
    expect(page.locator("#on-its-way")).to_be_hidden()
    expect(page.locator(".sum")).to_have_text("3 + 3 → 6")
    expect(page.locator("#circuit-play")).to_have_text("Pause")


def test_by_keyboard_and_without_motion(visit):
    game = visit("/circuits?example=majority", reduced_motion="reduce")
    page = game.page
    switch(page, "a").focus()
    game.keys("Space Tab Enter")
    expect_lamp(page, 1)
    expect(switch(page, "b")).to_be_focused()
    page.get_by_label("The whole circuit").focus()
    game.keys("ArrowDown ArrowDown ArrowDown Enter")
    expect(game.settle().page.locator("#circuit-caption code")).to_have_text("a and b")
    expect(switch(page, "a")).to_be_checked()
    expect(page.locator("#circuit-play")).to_have_text("Play")


def test_tapping_a_label_on_the_board_chooses_its_part(visit):
    page = visit("/circuits", viewport={"width": 360, "height": 640}, has_touch=True).page
    page.locator(".names text", has_text="c=0").tap()
    expect(page.get_by_role("radio", name="c", exact=True)).to_be_checked()
    expect(page.locator(".names .current")).to_have_text("c=0")


@pytest.mark.parametrize(("locale", "theme", "width"), sample(LOOKS[1:3], 1))
def test_axe(visit, locale, theme, width):
    screen = {"width": width, "height": 720}
    options = {"locale": locale, "color_scheme": theme, "reduced_motion": "reduce"}
    game = visit("/circuits?example=adder", viewport=screen, **options)
    expect(game.page.locator("#truth")).to_be_visible()
    check(game)
    game.page.goto("/circuits?formula=a+or")
    check(game)


def test_a_switch_flipped_while_paused_shows_its_result(visit):
    game = visit("/circuits")
    expect(game.page.locator("#circuit-play")).to_have_text("Pause")
    game.press("Pause")
    expect(game.page.locator("#circuit-play")).to_have_text("Play")
    for bit in (1, 0):
        switch(game.page, "a").click()
        expect_lamp(game.page, bit)
    expect(game.page.locator("#circuit-play")).to_have_text("Play")


def test_the_output_column_stays_in_sight_beside_long_names(visit):
    formula = "(raining or snowing) and not umbrella and outside and daytime"
    page = visit(f"/circuits?formula={formula}", viewport={"width": 360, "height": 740}).page
    for cell in ("#truth th.output", "#truth td.output"):
        box = page.locator(cell).first.bounding_box()
        assert box["x"] + box["width"] <= 360
