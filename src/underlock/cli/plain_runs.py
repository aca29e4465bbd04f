"""What surrounds a run in plain mode: the way into it and, after a puzzle, the way to the next."""

from underlock.cli.console import Console
from underlock.cli.plain_proofs import choose_proof
from underlock.play.epilogue import PuzzleEpilogue
from underlock.play.first_puzzles import ACCEPT, SKIP, offer_before
from underlock.play.labels import label, short_name, standing
from underlock.play.lobby import Lobby
from underlock.play.opening import Opening
from underlock.play.request import NO_RUNS, Request, request_for_saved, resumable_runs
from underlock.play.review import NOT_REVIEWED
from underlock.play.session import Session
from underlock.ui.app import App


def enter(console: Console, lobby: Lobby) -> Session:
    """Raises EOFError if the player leaves at a question."""
    resumes = lobby.resumes
    if question := lobby.question:
        answers = [*([question.resume] if question.resume else []), "Begin a new run"]
        resumes = console.pick(question.text, answers) < len(answers) - 1
    return lobby.enter() if resumes else _begin(console, lobby, lobby.opening())


def _begin(console: Console, lobby: Lobby, opening: Opening, last: Session | None = None) -> Session:
    if offer := offer_before(opening):
        opening = (offer.opening, opening)[console.pick(offer.text, [ACCEPT, SKIP])]
        offer.answered()
    if opening.wait:
        console.say(f"{opening.wait}...")
    return lobby.begin(opening, last)


def after(console: Console, lobby: Lobby, session: Session) -> Session | None:
    """The puzzle that the player goes on to, if this was a puzzle and is finished. Raises EOFError."""
    epilogue = session.epilogue
    if not isinstance(epilogue, PuzzleEpilogue):
        return None
    following = lobby.following(session, same_seed=False)
    epilogue.look_back()
    review, options = epilogue.review, [f"Next: {following.name}", "Review", "Write it to a file", "Quit"]
    options += ["Try a missed proof again"] if review and review.retries() else []
    while True:
        match console.pick("What now?", options):
            case 0:
                return _begin(console, lobby, following, session)
            case 1:
                console.say(*(review.lines() if review else [NOT_REVIEWED]))
            case 2:
                console.say(epilogue.write_puzzle())
            case 4 if review:
                choose_proof(console, review)
            case _:
                return None


def choose_run(app: App) -> Request | None:
    console, runs = Console(app), resumable_runs()
    if not runs:
        console.say(NO_RUNS)
        return None
    labels = [f"{short_name(each.run.ticket.id)}: {label(each.state, each.run)}, {standing(each)}" for each in runs]
    try:
        return request_for_saved(runs[console.pick("Go back to which run?", labels)])
    except EOFError:
        return None
