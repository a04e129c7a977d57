"""Makes model calls, a few at once, and stores each answer as it arrives."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from precedent_cli.capture.analyze import answers, packets
from precedent_cli.capture.analyze.answers import Answer, Outcome
from precedent_cli.capture.analyze.models import Model
from precedent_cli.capture.analyze.packets import Packet
from precedent_cli.core.errors import UserError
from precedent_cli.hosts.client import OtherProvider
from precedent_cli.hosts.transcripts import Origin
from precedent_cli.project.context import Context

AT_ONCE = 3
_MOST_FAILURES_IN_A_ROW = 3  # more is a rate limit or a lost login, and no fault of one packet


@dataclass(slots=True)
class Call:
    """One packet on its way. Once it is over, it has an `outcome` or an `error`."""

    context: Context  # of the project
    packet: Packet
    model: Model
    origin: Origin | None
    outcome: Outcome | None = None
    error: UserError | OSError | None = None


def make(series: Iterable[Iterator[Call]], after_each: Callable[[Call], None]) -> None:
    """Makes the calls of several series side by side. A series is resumed only when its last call is over.

    Only the asking is done in threads. A model that keeps failing is asked no more, and its calls are left unmade.
    """
    waiting = deque(series)
    running: dict[Future[object], tuple[Call, Iterator[Call]]] = {}
    failures: Counter[Model] = Counter()
    with ThreadPoolExecutor(AT_ONCE) as threads:
        try:
            while waiting or running:
                while waiting and len(running) < AT_ONCE:
                    calls = waiting.popleft()
                    call = next(calls, None)
                    if call and failures[call.model] < _MOST_FAILURES_IN_A_ROW:
                        future = threads.submit(call.model.ask, call.packet.prompt(), packets.SCHEMA, call.origin)
                        running[future] = call, calls
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    call, calls = running.pop(future)
                    _store(call, future)
                    if not call.error:
                        failures[call.model] = 0
                    elif not isinstance(call.error, OtherProvider):
                        failures[call.model] += 1
                    after_each(call)
                    waiting.appendleft(calls)
        finally:
            for call, _ in running.values():
                call.model.stop()


def _store(call: Call, asked: Future[object]) -> None:
    try:
        call.outcome = answers.store(call.context, call.packet.sources, Answer.of(asked.result()), saw_all=True)
    except (UserError, OSError) as error:
        call.error = error
