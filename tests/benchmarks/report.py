"""One line for each figure."""


def report(what, ours, unit, peer=None, theirs=None):
    line = f"{what:<52}{ours:>10,.{0 if ours > 99 else 2}f} {unit:<8}"
    if peer:
        line += (
            f"{peer}: {theirs:,.{0 if theirs > 99 else 2}f}, ratio {ours / theirs:.2f}"
            if theirs
            else f"{peer}: not installed"
        )
    print(line, flush=True)
