"""The server's page, in headless Chromium."""

import os
import shutil

import polars as pl
import pytest
from selenium import webdriver
from servers import eventually, serving
from test_refresh import refresh

pytestmark = pytest.mark.cluster
MARKUP = "<img src=x onerror=document.title='run'> <b>Tent</b>"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = "gpu quic background-networking component-update sync"
    for flag in ["headless", "no-first-run", *(f"disable-{name}" for name in quiet.split())]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as it:
        yield it


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
    return browser.execute_script(script, selector)


def enter(browser, field, text):
    browser.find_element("id", field).send_keys(f"{text}\n")


def test_a_history_gives_results_and_markup_stays_text(browser, copied, items, monkeypatch):
    assert refresh(copied, items.with_columns(title=MARKUP + pl.col("title"))) == 0
    monkeypatch.setenv("SIDPATH_TOKEN", "hunter2")
    with serving(copied) as client:
        browser.get(client.url)
        eventually(browser.find_element("id", "login").is_displayed)
        enter(browser, "token", "hunter2")
        trending = eventually(lambda: texts(browser, "#results .title"))
        enter(browser, "text", "espresso")
        eventually(lambda: browser.find_elements("css selector", "#choices button"))[0].click()
        eventually(lambda: texts(browser, "#results .title") != trending)
        titles = texts(browser, "#results .title")
        assert all(title.startswith(MARKUP) for title in titles)
        assert "Grinder" in " ".join(titles)
        assert (browser.title, texts(browser, "img, b")) == ("sidpath", [])


def test_a_query_shows_its_path_and_the_tree_opens_there(browser, searcher):
    browser.get(searcher.url)
    assert "Kitchen" in eventually(lambda: texts(browser, "#children button"))
    enter(browser, "text", "tent")
    steps = eventually(lambda: browser.find_elements("css selector", "#results nav button"))
    assert [step.text.split()[1] for step in steps[:3]] == ["Outdoors", "Camping", "Tent"]
    steps[1].click()
    eventually(lambda: "Lantern" in texts(browser, "#children button"))
    assert len(texts(browser, "#items .title")) == 24
