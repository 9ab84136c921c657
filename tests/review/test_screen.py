import asyncio
import threading

import pytest

from shiftdetect import Rule
from shiftdetect.review.screen import ReviewScreen
from shiftdetect.views.palette import Palette

TEXT = "They <pour 60> the [red]tea\x1b[2J. We <pour 70> 牛乳 for them. It had a certain <chic 80> about it."


def drive(own, keys, size=(80, 24), say=None):
    """Each pane's text after the keys."""

    async def run():
        screen = ReviewScreen(own.session(), Palette(["fr"], True), say)
        async with screen.run_test(size=size) as pilot:
            await pilot.press(*keys)
            await screen.workers.wait_for_complete()
            await pilot.pause()
            return {pane.id: pane.render().plain for pane in screen.query("Pane") if pane.display}

    return asyncio.run(run())


def test_every_place_is_shown_and_the_text_stays_text(story):
    panes = drive(story(TEXT), [])
    assert panes["phrases"].splitlines()[0].split() == [">", "pour", "2", "French", "switch", "65%"]
    assert [line.index("[pour]") for line in panes["places"].splitlines()] == [42, 42]
    assert "They [pour] the [red]tea␛[2J." in panes["context"]


def test_arrows_lead_to_one_place_and_an_answer_takes_every_key(story):
    own = story(TEXT)
    panes = drive(own, ["right", "down", "p", *"quay", "enter", "l", "n", "escape", "left", "n"])
    assert [(rule.say, rule.before) for rule in own.rules] == [("quay", "We"), (None, "")]
    assert own.rules[1] == Rule("pour", alone=True)
    assert panes["status"] == 'Saved: "pour" does not switch in 2 places.'
    assert "Phrases: 1 of 2 open" in panes["tabs"]


def test_a_long_message_wraps(story):
    async def run():
        screen = ReviewScreen(story(TEXT).session(), Palette(["fr"], True), None)
        async with screen.run_test(size=(30, 24)) as pilot:
            await pilot.press("n")
            return screen.query_one("#status").size.height

    assert asyncio.run(run()) == 2


def test_speech_runs_beside_the_keys_and_its_warnings_are_shown(story):
    def say(annotation, warn):
        assert threading.current_thread() is not threading.main_thread()
        warn(f"no voice for {annotation.runs[1].lang}")

    assert drive(story(TEXT), ["h"], say=say)["status"] == "no voice for fr"


@pytest.mark.parametrize("size", [(12, 5), (200, 60)])
def test_any_size_of_terminal_will_do(story, size):
    panes = drive(story(TEXT), ["end", "tab", "pagedown", "y", "tab", "w"], size)
    assert "French (fr), 80% likely" in panes["sheet"]
