"""Reading and showing automata."""

import pytest

import gamekit as gk


@pytest.mark.parametrize("name", gk.catalog.strategy_names())
def test_each_named_automaton_shows_and_draws(name):
    automaton = gk.catalog.strategy(name)
    words = {text.get_text() for text in automaton.picture().figure().axes[0].texts}
    assert all(state.name in words and state.name in repr(automaton) for state in automaton.states)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.Automaton({}), "a dict"),
        (lambda: gk.Automaton({"a": ("give", {"take": "b"})}), 'state "a": "b" is not a state'),
        (lambda: gk.Automaton({"a": ("give", "a")}), "give a pair"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
