"""Questions before a loss, and errors that go once they are corrected."""

import pytest

from e2e.expecting import expect
from tests.rule_files import TWO_STATES

BRAIN = "x = 2, y = 2, rule = /2/3\n2A$2B!"  # a spaceship in two states
FADING = "x = 2, y = 1, rule = /2/8\n2A!"  # more cells are fading in each generation
THREADS = ["One\n3o$bo!\nTwo\n2o$2o!", "Three\n3o$o!\nFour\n4o$o!\nFive\n5o$o!"]


@pytest.mark.parametrize("answer", ["Escape", "Enter"])
def test_a_rule_that_lacks_states_pauses_play_and_asks_once(game, answer):
    game.open(FADING).press("Play")
    game.expect_generation(3)
    game.panel("board")
    game.page.fill("#rule", "B3/S23")
    game.press("Set rule")
    expect(game.page.get_by_role("button", name="Change the rule")).to_be_focused()
    expect(game.page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    before = game.settle().stored()
    game.keys(answer)
    expect(game.page.locator("[name=confirmed]")).to_have_count(0)
    after = game.settle().stored()
    assert (after.rule.states, after.generation) == (
        2 if answer == "Enter" else 8,
        before.generation,
    )


def test_a_pasted_rule_file_asks_too(game):
    game.open(BRAIN).panel("files")
    game.page.fill("textarea", TWO_STATES)
    game.press("Add to the board")
    game.press("Change the rule")
    expect(game.notice).to_contain_text("The rule is now Two.")
    assert game.settle().stored().rule.notation == "Two"


def test_threads_gather_in_one_gallery_which_is_removed_after_a_question(game):
    for thread, total in zip(THREADS, ["2 patterns", "5 patterns"], strict=True):
        game.panel("files")
        game.page.fill("textarea", thread)
        game.press("Add to the board")
        expect(game.page.locator("#gallery-total")).to_have_text(total)
        game.page.click("#close-panel")
    game.panel("files")
    game.page.get_by_text("Choose from the gallery").click()
    game.press("Remove the gallery")
    expect(game.notice).to_contain_text("Patterns in the gallery: 5.")
    game.press("Remove for good")
    expect(game.page.locator("#gallery")).to_contain_text("This board has no gallery.")
    expect(game.page.locator("#notices")).to_be_empty()


def test_a_graphs_error_disappears_once_it_is_corrected(game):
    game.panel("explore")
    game.page.get_by_role("link", name="Graph").click()
    for _ in range(2):
        game.page.fill("#graph-to", "0")
        game.press("Show")
        expect(game.notice).to_contain_text("must end at a later generation")
        game.page.fill("#graph-to", "50")
        game.press("Show")
        expect(game.page.locator("#notices .refused")).to_have_count(0)
        expect(game.page.locator(".graph")).to_contain_text("In generations 0 to 50,")
        game.settle()


def test_an_exports_error_disappears_with_the_next_export(game):
    game.open("o99999$99999bo!").panel("files")
    game.page.get_by_role("link", name="Text picture").click()
    expect(game.page.locator("#notices .refused")).to_be_visible()
    with game.page.expect_download():
        game.page.get_by_role("link", name="RLE").click()
    expect(game.page.locator("#notices .refused")).to_have_count(0)


def test_the_filmstrip_keeps_its_start_while_the_board_plays(game):
    game.press("Play")
    game.expect_generation(3)
    game.panel("explore")
    game.page.get_by_role("link", name="Filmstrip").click()
    first = game.page.locator(".filmstrip b").first.text_content()
    expect(game.page.get_by_label("From generation")).to_have_value(first)
    game.page.get_by_label("Number of generations").fill("3")
    game.press("Show")
    expect(game.page.locator(".filmstrip b")).to_have_text([str(int(first) + n) for n in range(3)])
