"""One system of effects, for relics, tools, traits, heroes and sentences.

An effect names a trigger, some conditions and some actions. Each name is one entry of `triggers.py`, `conditions.py`
or `actions.py`, with the phrase that a pack writes for it, which is also its rules text.

Effects change a `Scope`: the visible numbers of the hero, and of the monster if there is one. An action may fire
another trigger, so effects chain. Each effect fires at most once in a scope, so every chain ends.
"""
