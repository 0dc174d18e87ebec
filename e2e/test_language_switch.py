"""A change of language comes back to the page as it was."""

from e2e.expecting import expect


def switch_to(page, name, code):
    page.get_by_role("button", name=name).click()
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_a_collision_table_is_kept(visit):
    page = visit("/collisions").page
    page.select_option("[name=second]", label="Block")
    expect(page.locator("#collision-count")).to_contain_text("collisions: 6.")
    for name, code in [("Русский", "ru"), ("English", "en")]:
        switch_to(page, name, code)
        expect(page.locator("[name=second]")).to_have_value("block")
        expect(page.locator("#collision-count")).to_contain_text(": 6.")


def test_a_circuit_keeps_its_switches_and_its_chosen_part(visit):
    page = visit("/circuits").page
    switch = page.get_by_role("switch", name="a", exact=True)
    switch.click()
    page.get_by_role("radio", name="c", exact=True).check()
    page.wait_for_url("**?row=100&part=*")
    for name, code in [("Русский", "ru"), ("English", "en")]:
        switch_to(page, name, code)
        expect(switch).to_be_checked()
        expect(page.locator("#reading .lamp")).to_have_attribute("data-bit", "1")
        expect(page.get_by_role("radio", name="c", exact=True)).to_be_checked()


def test_a_search_of_the_library_is_kept(visit):
    page = visit("/library").page
    page.get_by_role("searchbox").fill("acorn")
    page.wait_for_url("**acorn*")
    switch_to(page, "Русский", "ru")
    expect(page.get_by_role("searchbox")).to_have_value("acorn")


def test_a_form_keeps_what_was_typed_even_after_a_refusal(visit):
    page = visit("/searches").page
    page.fill("[name=soups]", "many")
    page.select_option("[name=symmetry]", "C2_2")
    switch_to(page, "Русский", "ru")
    expect(page.locator("[name=soups]")).to_have_value("many")
    page.fill("[name=rule]", "WireWorld")
    page.click("[action='/searches'] button")
    expect(page.locator("#notices")).to_contain_text("WireWorld")
    switch_to(page, "English", "en")
    expect(page.locator("[name=rule]")).to_have_value("WireWorld")
    expect(page.locator("[name=symmetry]")).to_have_value("C2_2")
    page.goto("/searches")
    expect(page.locator("[name=symmetry]")).to_have_value("C1")
