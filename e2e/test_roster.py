"""Getting into a class, in real browsers."""

import pytest

from e2e.classroom import enter, join, start_class
from e2e.expecting import expect
from e2e.game import Game
from e2e.test_access import check
from tests.sweeps import sample


def test_from_learn_to_a_class_with_double_clicks_on_a_slow_link(visit, link):
    teacher, pupil = (visit("/learn", at=link).page for _ in range(2))
    teacher.get_by_role("link", name="Teach a class").click()
    pupil.get_by_role("link", name="Join a class").click()
    teacher.get_by_label("Name of the class").fill("7B")
    link.round_trip = 0.3
    teacher.get_by_role("button", name="Start a class").dblclick()
    code = teacher.locator("#class-code").inner_text()
    enter(pupil, code[:-1], "Ann")
    expect(pupil.locator("#mistake")).to_contain_text("twelve letters and digits")
    expect(pupil.get_by_label("Class code")).to_be_focused()
    pupil.get_by_label("Class code").fill(code.lower().replace(" ", "-"))
    pupil.get_by_role("button", name="Join").dblclick()
    pupil.wait_for_url("**/class/**")
    link.round_trip = 0
    teacher.get_by_role("link", name="Your classes").click()
    expect(teacher.locator(".rows li")).to_contain_text(["Pupils: 1"])


def test_a_pupil_moves_to_a_new_device(visit):
    teacher = start_class(visit)
    old = join(visit, teacher, "Ann")
    teacher.get_by_role("link", name="Pupils and settings").click()
    teacher.get_by_role("button", name="New device").click()
    new = visit("/join").page
    enter(new, teacher.locator("#return-code").inner_text(), "Ann")
    new.wait_for_url("**/class/**")
    assert [page.request.get(new.url).status for page in (old, new)] == [404, 200]


@pytest.mark.parametrize(
    ("locale", "scheme", "width"), sample([("ru", "dark", 360), ("en", "light", 1280)], 1)
)
def test_the_pages_pass_axe_and_fit(visit, locale, scheme, width):
    size = {"width": width, "height": 720}
    page = start_class(visit, "W" * 100, locale=locale, color_scheme=scheme, viewport=size)
    url, code = page.url, page.locator("#class-code").inner_text()
    page.request.post("/join", form={"code": code, "name": "Ш" * 40})
    for path in ("/classes", "/join", url, f"{url}/code", f"{url}/erase", f"{url}/pupils"):
        page.goto(path)
        check(Game(page))
