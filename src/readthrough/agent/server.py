"""`readthrough mcp`: the library's calls as MCP tools, over stdio."""

from importlib.metadata import version
from typing import Any, Literal

from mcp.server.mcpserver import Context
from mcp.types import ToolAnnotations

import readthrough

from ..api.runs import list_runs, result_of
from ..driving.settings import Options
from ..reading.commands.past_readings import past_reading
from ..reading.contexts import Context as Setting
from ..reading.kind import Kind
from .paging import page_of
from .serving import Data, Settings, StrictServer, named, served

_LOOKS = ToolAnnotations(read_only_hint=True)
_ADDS = ToolAnnotations(destructive_hint=False)
_CHANGES = ToolAnnotations(destructive_hint=True)

server = StrictServer(
    "readthrough",
    version=version("readthrough"),
    log_level="WARNING",
    instructions=(
        "Shows how a text is read. With model='relay' you supply the readers: a call returns `waiting` seats; give "
        "each token, and nothing else, to a fresh agent that calls only `seat`; then call `resume`, and repeat until "
        "there is a result. Never open the draft yourself, and never rewrite it. A `prompt` in a result is for the "
        "user: put it to them word for word, and pass their own answer as `say`."
    ),
)


@server.tool(annotations=_ADDS)
async def read(
    ctx: Context,
    draft: str,
    audience: str | None = None,
    gist: str | None = None,
    context: Setting | None = None,
    kind: Kind | None = None,
    readers: int | None = None,
    task: str | None = None,
    quick: bool = False,
    repeat: int = 1,
    language: str | None = None,
    export: str | None = None,
    criteria: str | None = None,
    section: str | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Have simulated readers read a draft (a path or an address), and report where they leaned in, drifted and left."""
    asked: dict[str, Any] = {"audience": audience, "gist": gist, "context": context, "kind": kind, "readers": readers}
    asked |= {"task": task, "quick": quick, "repeat": repeat, "language": language, "export": export}
    asked |= {"criteria": criteria and named(criteria), "section": section}
    return await served(ctx, lambda options: readthrough.read(named(draft), **asked, options=options), model, settings)


@server.tool(annotations=_ADDS)
async def read_each(
    ctx: Context,
    drafts: list[str],
    since: str | None = None,
    audience: str | None = None,
    criteria: str | None = None,
    quick: bool = False,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Read many pieces, and give a row for each. If it lists `waiting` seats, play them and make the same call."""
    given = list(map(named, drafts))
    asked: dict[str, Any] = {"since": since, "audience": audience, "criteria": criteria and named(criteria)}

    def work(options: Options) -> Data:
        table = readthrough.read_each(given, each=True, quick=quick, **asked, options=options)
        # A row's own run has these, and with them a table would be too long for a client.
        return table.model_dump(mode="json", exclude={"rows": {"__all__": {"findings", "criteria", "caveats"}}})

    return await served(ctx, work, model, settings)


@server.tool(annotations=_ADDS)
async def again(
    ctx: Context,
    draft: str | None = None,
    run: str | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Have the same readers read the revised draft, from its first change. With `fresh` they read it all anew."""
    return await served(ctx, lambda o: readthrough.again(draft and named(draft), run=run, options=o), model, settings)


@server.tool(annotations=_ADDS)
async def ask(
    ctx: Context,
    who: str,
    question: str,
    run: str | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Ask a reader (by initial or name), "skimmer" or "all" about the latest reading."""
    return await served(ctx, lambda options: readthrough.ask(who, question, run=run, options=options), model, settings)


@server.tool(annotations=_ADDS)
async def compare(
    ctx: Context,
    versions: list[str],
    audience: str | None = None,
    context: Setting | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Find which of two to five titles, openings or drafts (paths, or the words) readers would go on with."""
    given = list(map(named, versions))
    return await served(
        ctx, lambda o: readthrough.compare(given, audience=audience, context=context, options=o), model, settings
    )


@server.tool(annotations=_LOOKS)
async def opinions(ctx: Context, run: str | None = None) -> Data:
    """Show what the readers' model itself thinks of the draft. Only when the user asks."""
    return await served(ctx, lambda _: past_reading(run).unsealed())


@server.tool(annotations=_ADDS)
async def invite(ctx: Context, draft: str, file: str | None = None) -> Data:
    """Write one HTML file in which a friend can read the draft and send back a reply."""
    return await served(ctx, lambda _: {"file": str(readthrough.invite(named(draft), file and named(file)))})


@server.tool(annotations=_CHANGES)
async def comments(
    ctx: Context, sources: list[str] | None = None, remove: list[str] | None = None, run: str | None = None
) -> Data:
    """Set real people's replies, Word comments or remarks (paths, or the text itself) beside a finished reading.

    `remove` takes out what the people with these names said.
    """
    given = list(map(named, sources or ()))
    return await served(ctx, lambda o: readthrough.add_comments(given, remove=remove or (), run=run, options=o))


@server.tool(annotations=_ADDS)
async def interview(
    ctx: Context,
    draft: str | None = None,
    say: str | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Interview the author for the events that a draft lacks. Each result's `prompt` is a question for the user."""
    return await served(ctx, lambda o: readthrough.interview(draft and named(draft), options=o), model, settings, say)


@server.tool(annotations=_LOOKS)
async def measure(ctx: Context, draft: str, language: str | None = None) -> Data:
    """Count what makes a draft easy or hard to read. No model is used."""
    return await served(ctx, lambda _: readthrough.measure(named(draft), language=language))


@server.tool(annotations=_CHANGES)
async def edit(
    ctx: Context,
    draft: str,
    audience: str | None = None,
    band: str | None = None,
    keep: list[str] | None = None,
    fragment: bool | None = None,
    apply: bool = False,
    review: bool = False,
    accept: list[int] | None = None,
    reject: list[int] | None = None,
    style: str | None = None,
    section: str | None = None,
    reading: bool = True,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Propose moves that ease prose. `apply` gates and writes them; `review` puts doubtful ones to the user."""
    asked: dict[str, Any] = {"audience": audience, "band": band, "keep": keep or (), "fragment": fragment}
    asked |= {"apply": apply, "review": review, "accept": accept or (), "reject": reject or ()}
    asked |= {"style": style and named(style), "section": section, "reading": reading}
    return await served(ctx, lambda options: readthrough.edit(named(draft), **asked, options=options), model, settings)


@server.tool(annotations=_CHANGES)
async def undo(ctx: Context, draft: str) -> Data:
    """Restore a draft to what it was before its last applied edit."""
    return await served(ctx, lambda options: {"restored": str(readthrough.undo(named(draft), options=options))})


@server.tool(annotations=_ADDS)
async def meaning(
    ctx: Context, old: str, new: str, use_model: bool = True, model: str | None = None, settings: Settings | None = None
) -> Data:
    """Check that a second version of a text says what the first did. Both are paths or addresses."""
    return await served(
        ctx, lambda o: readthrough.meaning(named(old), named(new), use_model=use_model, options=o), model, settings
    )


@server.tool(annotations=_CHANGES)
async def personas(
    ctx: Context,
    story: str,
    add: Literal["target", "hater"] | None = None,
    replace: str | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Choose a panel for a novel, or add or replace one reader. Each `prompt` is a question for the author."""
    return await served(
        ctx, lambda o: readthrough.personas(named(story), add=add, replace=replace, options=o), model, settings
    )


@server.tool(annotations=_ADDS)
async def beta(
    ctx: Context,
    story: str,
    readers: list[str] | None = None,
    new_round: bool | None = None,
    look_back: bool = False,
    continuity: bool = False,
    secrets: list[str] | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Have the panel beta-read a novel. Only at the author's request; set `yes` once they call the draft complete.

    `look_back` compares the last two rounds, and starts none.
    """
    asked: dict[str, Any] = {"new_round": new_round, "look_back": look_back, "continuity": continuity}
    asked["secrets"] = secrets or ()
    return await served(
        ctx, lambda o: readthrough.beta(named(story), readers or (), **asked, options=o), model, settings
    )


@server.tool(annotations=_ADDS)
async def calibrate(ctx: Context, story: str, model: str | None = None, settings: Settings | None = None) -> Data:
    """Propose standing positions for readers who reversed themselves. Only the author's own answer approves one."""
    return await served(ctx, lambda options: readthrough.calibrate(named(story), options=options), model, settings)


@server.tool(annotations=_ADDS)
async def study(
    ctx: Context,
    sources: list[str] | None = None,
    say: str | None = None,
    session: str | None = None,
    closed_book: bool = False,
    speaks: str | None = None,
    deck: str | None = None,
    model: str | None = None,
    settings: Settings | None = None,
) -> Data:
    """Coach the user through sources, a turn at a time. Show them each `prompt`; pass their words as `say`."""
    given = list(map(named, sources or ()))
    if deck and given:
        return await served(
            ctx, lambda o: readthrough.deck(given, named(deck), language=speaks, options=o), model, settings
        )
    return await served(
        ctx,
        lambda o: readthrough.study(given, session=session, closed_book=closed_book, language=speaks, options=o),
        model,
        settings,
        say,
    )


@server.tool(annotations=_ADDS)
async def review(
    ctx: Context, say: str | None = None, model: str | None = None, settings: Settings | None = None
) -> Data:
    """Ask the user the study questions that are due, a turn at a time."""
    return await served(ctx, lambda options: readthrough.review(options=options), model, settings, say)


@server.tool(annotations=_ADDS)
async def resume(
    ctx: Context, run: str | None = None, say: str | None = None, settings: Settings | None = None
) -> Data:
    """Go on with a run, or get its result. `say` is the user's own answer to its `prompt`."""
    return await served(ctx, lambda options: readthrough.resume(run, options=options), None, settings, say)


@server.tool(annotations=_LOOKS)
async def part(ctx: Context, run: str, name: str, offset: int = 0) -> Data:
    """Get a field that a long result left out, as pages of JSON text to be joined."""
    return await served(ctx, lambda _: page_of(result_of(run).as_data(), name, offset))


@server.tool(annotations=_LOOKS)
async def runs(ctx: Context) -> Data:
    """List runs, newest first."""
    return await served(ctx, lambda _: {"runs": [run.as_data() for run in list_runs()]})


@server.tool(annotations=_ADDS)
async def seats(ctx: Context, run: str | None = None) -> Data:
    """List the seats that a run waits for, with their tokens."""
    return await served(ctx, lambda _: readthrough.seats(run))


@server.tool(annotations=_ADDS)
async def seat(
    ctx: Context,
    token: str,
    turn: int | None = None,
    answer: dict[str, Any] | None = None,
    close: bool = False,
    answered_by: str | None = None,
) -> Data:
    """Play one seat. The token alone gets its brief; with `turn` and an `answer` that fits `schema`, the next.

    If it is done and gives a token as `next`, play that seat too.
    """
    return await served(ctx, lambda _: readthrough.seat(token, turn, answer, close=close, answered_by=answered_by))
