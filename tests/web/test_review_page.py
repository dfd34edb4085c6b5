"""The review page, with a reviewer's slips, and with slow and failed responses."""

import json
import mimetypes
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import table, wait_for, write_csv
from mini import KEY
from spreadsheets import program

MARKUP = "<img src=x onerror=alert(1)>"
REVIEW = ["review", "t.csv", "--reviewer", "ann", "--without", "gloss-similarity"]
AFTER_A_DIALOG = 450


@pytest.fixture(autouse=True)
def disputes(graph, cli):
    words = {"bank": "12", "river": "11"}
    table("t.csv", *((f"{MARKUP} The bank of a river {k}", words) for k in range(1, 8)))


@pytest.fixture
def tab(visit):
    return visit(*REVIEW)


def exported(tab):
    """Each reviewed or noted item's status, senses and notes."""
    url = f"{tab.url.partition('#')[0]}api/export"
    lines = tab.request.post(url, data={"format": "jsonl"}).text().splitlines()
    name = {key: name for name, key in KEY.items()}
    return {
        r["item"]: " ".join(
            [r["status"], *map(name.get, r["senses"]), *(n["note"] for n in r["notes"])]
        )
        for r in map(json.loads, lines)
        if r["review"] or r["notes"]
    }


def test_a_review_from_the_keyboard(tab):
    tab.shows(".passage", MARKUP)
    tab.shows(".suggested", "sloping land")
    tab.shows(".suggested .for", "For it: chains in the sentence")
    assert (
        tab.locator("main").inner_text().count(tab.locator("#queue small").first.inner_text()) == 1
    )
    tab.shows(".suggested .badge", tab.locator("#queue small").first.inner_text())
    tab.get_by_text("Enlarge").first.click()
    tab.shows("#large .legend", "collocation")
    tab.assert_graphs_are_whole()
    tab.press("Escape")
    tab.wait_for_timeout(AFTER_A_DIALOG)
    assert "river (noun): a large stream" in tab.locator(".figure details").first.text_content()
    tab.assert_graphs_are_whole()
    tab.press("j", "k")  # moving decides nothing
    tab.shows("#count", "0 of 7 decided, 7 open")
    tab.press("Enter", "2", "Shift+Digit1", "Shift+Digit2", "Enter", "0")
    tab.press("o", "ArrowDown", "ArrowDown", "Enter")
    tab.wait_for_timeout(AFTER_A_DIALOG)
    tab.press("ArrowDown", "ArrowDown", "Enter", "c")
    tab.shows("#cypher pre", "RETURN path")
    tab.press("Escape", "h", "g")
    expect(tab.locator(".votes").first).to_have_text("1 of 2 annotators")
    expect(tab.locator(".suggested, .graph, #advice")).to_have_count(0)
    tab.shows("#count", "1 open")
    expect(tab.locator("#queue li")).to_have_count(1)
    tab.press("e", "ArrowDown")
    with tab.expect_download() as download:
        tab.press("Enter")
    assert f"bank2 {KEY['lender']}" in Path(download.value.path()).read_text()
    decided = ["shore", "lender", "shore lender", "", "row", "lender"]
    assert list(exported(tab).values()) == [f"reviewed {senses}".strip() for senses in decided]


def test_a_typed_note_is_saved_without_enter(tab, visit):
    tab.press("n")
    tab.keyboard.type("1 or 2?")
    tab.click("[data-key=e]")
    with tab.expect_download() as download:
        tab.press("Enter")
    assert "1 or 2?" in Path(download.value.path()).read_text()
    other = visit()
    other.press("j", "n")
    other.keyboard.type("closing")
    other.goto("about:blank")
    wait_for(lambda: exported(tab).get("bank2") == "adjudicated shore closing", 10)


def test_a_double_click_decides_once(tab):
    for delay in 0, 60, 150:  # before the next item is there, and after
        tab.locator(".card .head button").nth(1).dblclick(delay=delay)
        tab.settle()
        tab.wait_for_timeout(AFTER_A_DIALOG)
    release = tab.hold("decide")
    tab.keyboard.type("11")
    release()
    tab.settle()
    assert list(exported(tab).values()) == [*["reviewed lender"] * 3, "reviewed shore"]


def test_enter_keeps_a_decision_and_undo_keeps_the_note(tab):
    tab.press("2", "k", "Enter")
    assert exported(tab) == {"bank1": "reviewed lender"}
    tab.press("k", "n")
    tab.keyboard.type("money")
    tab.click("[data-key=u]")
    tab.shows("#message", "Undid “bank”: bank#n#2")
    assert exported(tab) == {"bank1": "adjudicated shore money"}
    tab.press(*"jjjjjj", "0")
    tab.shows("#item", "the end of the queue")
    tab.wait_for_timeout(AFTER_A_DIALOG)
    tab.click("[data-key=u]")
    tab.shows("#item-id", "bank7")


def test_two_tabs_lose_nothing(tab, visit):
    other = visit()
    other.press("n")
    other.keyboard.type("theirs")
    other.press("Enter", "2")
    tab.press("1")
    tab.shows("#message.error", "not saved")
    tab.shows(".record", "bank#n#2: reviewed by ann")
    tab.press("j")
    assert exported(tab) == {"bank1": "reviewed lender theirs"}
    for each, text in (tab, "one"), (other, "two"):
        each.fill("#note", text)
        each.press("Enter")
    assert exported(tab)["bank2"] == "adjudicated shore one\ntwo"


def test_another_sense(tab):
    tab.evaluate("performance.now = () => 1000")  # a repeated Enter is quick on any machine
    release = tab.hold("item")
    tab.keyboard.type("jobank#n#3")  # typed while the next item loads
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    release()
    tab.shows("#item-id", "bank3")
    tab.keyboard.press("Enter")
    tab.press("o")
    passage, dialog = (tab.locator(each).bounding_box() for each in (".passage", "#senses"))
    assert passage["y"] + passage["height"] <= dialog["y"]
    tab.keyboard.type("cloud#n#1")
    tab.press("Enter", "Enter")
    tab.shows("#question", "but this is the noun 'bank'")
    assert exported(tab) == {"bank2": "reviewed row"}
    tab.click("[name=meant]")
    tab.shows("#item-id", "bank4")
    assert exported(tab)["bank3"] == "reviewed cloud"


def test_accepting_in_bulk(tab):
    def begin():
        tab.press("b")
        tab.keyboard.type("10")
        tab.shows("#preview", "7 suggestions")

    begin()
    release = tab.hold("accept")
    tab.click("#bulk .primary")
    tab.click("#bulk [data-close]")
    release()
    tab.settle()
    assert not exported(tab)
    begin()
    tab.dblclick("#bulk .primary")
    tab.shows("#message", "Accepted 7")
    tab.get_by_label("Status").select_option("accepted")
    expect(tab.locator("#queue li")).to_have_count(7)
    tab.fill("#note", "mine")
    tab.press("Enter", "2")
    assert list(exported(tab).values()) == ["reviewed lender mine", *["accepted shore"] * 6]
    table = tab.request.post(
        f"{tab.url.partition('#')[0]}api/export", data={"format": "csv"}
    ).text()
    assert table.count(",accepted,0.") == 6


def test_a_digit_just_after_a_dialog_decides_and_a_second_enter_does_not(tab):
    tab.evaluate("performance.now = () => 1000")  # however slow the machine, no time passes
    tab.press("?", "Escape", "Enter")
    assert not exported(tab)
    tab.press("2")
    assert exported(tab) == {"bank1": "reviewed lender"}


def test_failed_responses_lose_and_invent_nothing(tab):
    tab.fill("#note", "kept")
    tab.fail("note")
    tab.press("Enter")
    tab.shows("#message.error", "not answering")
    tab.fail("decide")
    tab.press("2")
    tab.shows("#message.error", "Not saved")
    expect(tab.locator("#note")).to_have_value("kept")
    tab.fail("decide", after_sending=True)
    tab.press("2")
    tab.fail("item")
    tab.press("2")
    tab.shows("#item", "could not be loaded")
    tab.press("1")
    tab.shows("#item-id", "bank2")  # by itself
    assert exported(tab) == {"bank1": "reviewed lender kept"}


def test_finding_ones_way(tab):
    tab.press("2")
    tab.get_by_label("Status").select_option("all")
    tab.get_by_label("Word", exact=True).fill("BA")
    expect(tab.locator("#queue li")).to_have_count(7)
    tab.press("Enter", "j", "j")
    shown = tab.locator("#item-id").inner_text()
    tab.reload()
    tab.shows("#item-id", shown)
    expect(tab.get_by_label("Word", exact=True)).to_have_value("BA")
    tab.press("w")
    expect(tab.locator("#uses h3")).to_contain_text(["(6 uses)", "(1 use)"])
    tab.locator("#uses button").last.click()
    tab.shows("#item-id", "bank1")
    tab.set_viewport_size({"width": 380, "height": 640})
    expect(tab.locator("[data-key=k]")).to_be_in_viewport()
    tab.assert_graphs_are_whole()
    tab.press("ArrowDown", "ArrowDown")
    expect(tab.locator(".card .head button").last).to_be_in_viewport()


def test_reviewers_who_differ_and_annotators_reasons_are_shown(visit):
    rows = [["1", "The bank", "bank", who, k, f"<i>{who}'s"] for k, who in enumerate("ab", start=1)]
    write_csv("t.csv", [["item", "text", "lemma", "annotator", "sense", "rationale"], *rows])
    for name, number in ("kim", 1), ("lee", 3):
        Path(name).write_text(f"1 bank#n#{number}")
    tab = visit(*REVIEW, "--decisions", "kim", "--decisions", "lee")
    tab.shows(".about", "reviewers differ")
    tab.shows(".record", "bank#n#3: reviewed by lee")
    tab.shows(".cards", "<i>b's")
    tab.get_by_title(f"Decide for {KEY['row']}").click()
    tab.shows("#count", "0 open")
    assert exported(tab) == {"1": "reviewed row"}


def test_the_page_and_its_dialogs_pass_axe(tab):
    tab.press("2", "k")
    tab.assert_accessible()
    for key in "obecw?":
        tab.press(key)
        tab.assert_accessible()
        tab.press("Escape")


def test_scripts_run_where_the_system_calls_them_plain_text(visit, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    visit(*REVIEW).shows("#item-id", "bank1")


def test_in_firefox(serve):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    driver = program(os.environ.get("GECKODRIVER", "geckodriver"))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:

        def shows(selector, text):
            script = "return document.querySelector(arguments[0])?.textContent ?? ''"
            wait_for(lambda: text in firefox.execute_script(script, selector), 30)

        firefox.get(url := serve(*REVIEW))
        shows("#item-id", "bank1")
        webdriver.ActionChains(firefox).send_keys("nmoney\ue0072").perform()
        shows("#item-id", "bank2")
        webdriver.ActionChains(firefox).send_keys("k").perform()
        shows(".record", "bank#n#2: reviewed by ann")
        assert firefox.find_element("id", "note").get_property("value") == "money"
        firefox.get(f"{url}disambiguate/#text=bank-n+river-n")
        shows("#senses", "sloping land")


def test_marks_are_kept_whatever_has_the_focus(tab):
    tab.press("ArrowDown", "Shift+Digit1", "ArrowDown", "Space", "Enter")
    tab.press("Shift+Digit1", "o", "ArrowDown", "ArrowDown", "Enter")
    assert list(exported(tab).values()) == ["reviewed shore lender", "reviewed shore row"]


def test_a_second_tap_of_enter_decides_nothing(tab):
    tab.evaluate("performance.now = () => 1000")
    tab.press("Enter", "Enter")
    assert list(exported(tab)) == ["bank1"]


def test_a_digit_is_for_the_item_after_a_filter_and_on_any_keyboard(tab):
    tab.get_by_label("Document").focus()
    tab.press("2")
    for key, code, shift in ("é", "Digit2", False), ("2", "Digit2", True), ("о", "KeyJ", False):
        tab.dispatch_event("main", "keydown", {"key": key, "code": code, "shiftKey": shift})
        tab.settle()
    assert list(exported(tab).values()) == ["reviewed lender"] * 3
    tab.shows("#item-id", "bank5")
    expect(tab.get_by_label("Document")).to_have_value("")


def test_keeping_a_decision_that_has_changed_is_refused(tab, visit):
    tab.press("2", "k")
    other = visit()
    other.get_by_label("Status").select_option("reviewed")
    other.shows("#item-id", "bank1")
    other.press("1")
    tab.press("Enter")
    tab.shows("#message.error", "decided elsewhere")
    tab.shows(".record", "bank#n#1")


def test_undoing_a_bulk_acceptance_keeps_the_place_and_a_spot_check_cannot(tab, visit):
    def accept():
        tab.press("b")
        tab.keyboard.type("10")
        tab.press("Enter")

    tab.press("j", "j")
    accept()
    tab.press("u")
    tab.shows("#item-id", "bank3")
    accept()
    check = visit(*REVIEW, "--spot-check", 3, "--share", "2/2")
    check.press("u")
    check.shows("#message", "Nothing to undo")
    check.press("1", "1", "1")
    check.shows("#item", "of 3 random items wrong")


def test_the_filter_takes_a_whole_word_first_and_a_blind_review_names_nobody(visit):
    rows = [
        [word, f"A -LRB- {word} -RRB- .", word, "x", "y"] for word in ("go", "government", "ago")
    ]
    write_csv(
        "t.csv", [["item", "text", "lemma", "kim", "lee"], *rows, ["z", "A z", "z", "x", "x"]]
    )
    tab = visit(*REVIEW, "--blind", "--lexicon", "none")
    tab.get_by_label("Word", exact=True).fill("go")
    expect(tab.locator("#queue li")).to_have_count(1)
    tab.shows(".passage", "A (go).")
    base = tab.url.partition("#")[0]
    sent = "".join(tab.request.get(f"{base}api/{r}").text() for r in ("session", "item?id=go"))
    assert "kim" not in sent and "an annotator" in sent


def test_a_lone_annotators_words_are_single_and_hold_a_final_export_up(visit):
    table("t.csv", ("The bank of a river", {"bank": "2"}))
    tab = visit(*REVIEW)
    tab.get_by_label("Status").select_option("single")
    expect(tab.locator("#queue li")).to_have_count(1)
    tab.press("e")
    tab.check("[name=final]")
    tab.press("Enter")
    tab.shows("#message.error", "1 item still open")


def test_the_cards_add_up_to_no_more_than_a_hundred_after_some_reviews(visit):
    table("t.csv", *((f"A bank {k}", {"bank": "12"}) for k in range(12)))
    Path("known.key.txt").write_text("".join(f"bank{k} {KEY['lender']}\n" for k in range(1, 9)))
    tab = visit(*REVIEW, "--decisions", "known.key.txt")
    tab.shows(".suggested .badge", "%")
    shown = re.findall(r"(\d+)%", " ".join(tab.locator(".card .badge").all_inner_texts()))
    assert len(shown) > 1 and 80 < sum(map(int, shown)) <= 100


def test_cards_below_the_fold_are_signalled_and_a_note_is_shown_whole(tab):
    tab.set_viewport_size({"width": 420, "height": 600})
    tab.shows("#more", "1 more sense")
    tab.fill("#note", "a long note " * 12)
    assert tab.locator("#note").evaluate("(e) => e.scrollHeight <= e.clientHeight")
