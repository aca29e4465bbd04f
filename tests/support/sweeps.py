"""A test that sweeps over many cases takes a sample of them. `soak.sweeps` runs the same tests over them all."""

import os

WHOLE = os.environ.get("SWEEPS") == "whole"


def sized(sample, whole):
    return whole if WHOLE else sample
