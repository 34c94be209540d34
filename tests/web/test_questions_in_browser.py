"""The open question on a phone."""

import subprocess
import sys
from itertools import count

import pytest
from playwright.sync_api import expect

from lifepath.api import playing


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 375, "height": 740})
    return page


def before_a_rich_rogues_trial():
    for seed in count():
        life, asked = playing.play("underworld", seed=seed, career="Rogue"), 0
        while (question := life.question) and not question.scale:
            life.answer(question.suggested)
            asked += 1
        if question:
            return seed, asked, question


def test_a_run_of_amounts_is_one_control_with_that_values_chances(phone, server):
    seed, asked, question = before_a_rich_rogues_trial()
    options = ["--seed", str(seed), "--career", "Rogue", "--name", "Rich Rogue"]
    command = [sys.executable, "-m", "lifepath", "play", "underworld", *options]
    piped = subprocess.run(
        [*command, "--campaign", str(server.campaign.path)],
        input="\n" * asked,
        encoding="utf-8",
        capture_output=True,
    ).stdout.partition(question.prompt)[2]
    assert f"Any from Cr0 to {question.options[-1].name}" in piped
    assert piped.count("be acquitted") <= 5 < len(question.options)

    phone.goto("/play")
    phone.get_by_role("link", name="Rich Rogue", exact=True).click()
    expect(phone.locator(".choice")).to_have_count(0)
    phone.get_by_role("combobox").select_option("Cr5000")
    expect(phone.locator(".verdict b")).to_be_visible()  # advice keeps the value chosen
    shown = phone.locator(".value:visible")
    expect(shown).to_contain_text(question.options[1].throws[0].text)
    expect(shown).to_contain_text("jailed")
    phone.get_by_role("button", name="Choose").click()
    expect(phone.locator("#timeline")).to_contain_text("Cr5,000")


def test_an_option_shows_its_throws_and_a_typed_total_shows_no_faces(phone):
    phone.goto("/play?system=classic")
    phone.get_by_label("I will throw my own dice").check()
    phone.get_by_role("button", name="Begin a life").click()
    for move in range(6):
        expect(phone.locator("#now")).to_have_attribute("data-move", str(move))
        phone.get_by_label("What you threw").fill("7")
        phone.keyboard.press("Enter")
    expect(phone.locator(".choice").first).to_contain_text("enlist: 8+ on 2D (42%)")
    expect(phone.locator("#now .help")).to_contain_text("only the draft")
    expect(phone.locator(".event").first).to_contain_text("Total 7")
    expect(phone.locator(".event .die")).to_have_count(0)


def test_t20s_caution_is_one_control_with_that_values_chances(phone, server):
    scores = "STR=10,DEX=10,CON=10,INT=14,WIS=10,CHA=10,EDU=10,SOC=10"
    ask = {"system": "t20", "seed": 1, "abilities": scores, "race": "Human", "career": "Navy"}
    life = phone.request.post(f"{server.url}/api/play", form=ask).json()
    phone.goto(f"{server.url}/play/{life['id']}")
    expect(phone.locator(".scale button")).to_have_count(1)
    phone.locator(".scale select").select_option("daring 3")
    expect(phone.locator(".scale .value:visible")).to_contain_text("on 1d20-1")  # INT +2, less 3
