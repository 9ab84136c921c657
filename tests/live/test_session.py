"""Pushed and awaited text."""

import asyncio

import pytest

from shiftdetect import Detector

STORY = "We waited all night at the station. Je ne sais pas ce que vous voulez. Then we went home"


def texts(sentences):
    return [sentence.text for sentence in sentences]


async def arriving(chunks):
    for chunk in chunks:
        await asyncio.sleep(0)
        yield chunk


async def collected(sentences):
    return [sentence async for sentence in sentences]


@pytest.mark.parametrize("markdown", [False, True])
def test_push_pull_and_await_agree(markdown):
    detector = Detector()
    session = detector.live(markdown=markdown)
    pushed = [sentence for letter in STORY for sentence in session.feed(letter)] + session.flush()
    assert "".join(texts(pushed)) == STORY
    assert pushed == list(detector.stream([STORY], markdown=markdown))
    for chunks in (arriving(STORY), [STORY]):
        assert pushed == asyncio.run(collected(detector.astream(chunks, markdown=markdown)))


@pytest.mark.parametrize("end", ["cancel", "flush"])
def test_the_next_turn_keeps_the_language_and_nothing_else(end):
    session = Detector().live(markdown=True)
    session.feed("We waited all night at the station, and nobody came to tell us why. " * 2 + "\n```\nhalf a")
    getattr(session, end)()
    assert session.flush() == []
    [sentence] = session.feed("Je ne sais pas pourquoi. ")
    assert (sentence.lang, sentence.pieces()) == ("en", [("Je ne sais pas pourquoi. ", "fr")])


def test_cancelling_drops_half_a_sentence():
    session = Detector().live()
    assert texts(session.feed("It is late. I was about to")) == ["It is late. "]
    session.cancel()
    assert texts(session.feed("Sorry") + session.flush()) == ["Sorry"]


def test_a_task_can_be_cancelled_within_one_large_chunk():
    heard = []

    async def listen():
        async for sentence in Detector().astream(["It is late. " * 1000]):
            heard.append(sentence)

    async def interrupt():
        task = asyncio.create_task(listen())
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    assert asyncio.run(interrupt())
    assert len(heard) == 1


def test_a_major_language_for_one_session():
    assert Detector().live(major="de").feed("We waited all night at the station. ")[0].lang == "de"


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="not bytes"):
        Detector().live().feed(b"Hello")


def test_the_example_in_the_manual_runs(checkout, capsys):
    page = (checkout / "docs/live-text.md").read_text("utf-8")
    exec(page.partition("```python\n")[2].partition("```")[0], {})
    assert "('Je ne sais pas ce que vous voulez. ', 'fr')" in capsys.readouterr().out


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("opening", ["Two things to say:", "Here they are.", "## What you should say"])
def test_a_lists_numbers_keep_the_language_that_introduced_it(opening, markdown):
    items = [
        "1. Bonjour tout le monde. Voici une phrase pour ceux qui sont perdus:",
        "   1. Je ne sais pas pourquoi",
        "2. Je ne mange jamais rien après minuit",
    ]
    _, *sentences = Detector().stream("\n".join([opening, "", *items]), markdown=markdown)
    pieces = [piece for sentence in sentences for piece in sentence.pieces()]
    assert [text.strip() for text, lang in pieces if lang != "fr"] == ["1.", "1.", "2."]
