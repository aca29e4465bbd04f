"""What surrounds a run in plain mode: the way into it and, after a puzzle, the way to the next."""

from underlock.cli.console import Console
from underlock.cli.journal import journal_answer
from underlock.cli.plain_proofs import choose_proof, try_again
from underlock.play.epilogue import PuzzleEpilogue
from underlock.play.first_puzzles import ACCEPT, SKIP, offer_before
from underlock.play.labels import label, short_name, standing
from underlock.play.lobby import Lobby
from underlock.play.opening import Opening
from underlock.play.request import NO_RUNS, Request, request_for_saved, resumable_runs
from underlock.play.review import NOT_REVIEWED, Review
from underlock.play.session import Session
from underlock.text import excerpt, listed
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
        if epilogue and console.is_attended and session.rules.options.has_pencil:
            _look_back(console, epilogue.review)
        return None
    following = lobby.following(session, same_seed=False)
    epilogue.look_back()
    review, options = epilogue.review, [f"Next: {following.name}", "Review", "Write it to a file", "Quit"]
    options += ["Try a missed proof again"] if review and review.retries() else []
    options += ["Journal"] * console.is_attended
    while True:
        match choice := console.pick("What now?", options):
            case _ if options[choice] == "Journal":
                console.say(*journal_answer(""))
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


def _look_back(console: Console, review: Review | None) -> None:
    """After a descent, until the player leaves. Raises EOFError."""
    numbers = [str(index + 1) for index in review.retries()] if review else []
    offers = [f"{listed([f'retry {each}' for each in numbers], 'or')} to try that proof as a puzzle"] if numbers else []
    offers += ["review to read it again"] if review else []
    offer = f"Type {'; '.join([*offers, 'journal for your record and techniques'])}; or quit."
    while True:
        console.say(offer)
        verb, _, rest = console.ask().lower().partition(" ")
        if verb in ("quit", console.keys.key("quit")):
            return
        if verb == "journal":
            console.say(*journal_answer(rest))
        elif verb == "review" and review:
            console.say(*review.lines())
        elif verb == "retry" and review and rest in numbers:
            try_again(console, review.second_try(int(rest) - 1))
        elif verb == "retry" and review and numbers and not rest:
            choose_proof(console, review)
        elif verb:
            console.say(f"{excerpt(f'{verb} {rest}'.strip())} is not a choice here.")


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
