"""The daemon's duties: to poll, compose, alert, deliver, transcribe, reword and prune.

Each looks for what is due, and runs it. The archive holds all that matters, so sleeps and restarts are no
special case.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from threading import Lock

from digest.daemon import tasks
from digest.model.clock import Clock
from digest.model.errors import DigestError
from digest.pipeline import steps
from digest.runtime.context import register
from digest.settings import Edition, Settings
from digest.store import agenda, deliveries, digests, editions, feeds, readings, transcriptions
from digest.store.database import Database, Transaction

log = logging.getLogger(__name__)

READING_PATIENCE = timedelta(seconds=75)
"""How long a digest waits for its last poll."""
NETWORK_PATIENCE = timedelta(minutes=10)
"""How long a digest that was missed during a sleep waits for the network."""
WRITING_AHEAD = timedelta(hours=1)
FIRST_REST, LONGEST_REST = timedelta(seconds=30), timedelta(minutes=15)


class Duties:
    """`run` carries out a task. `dispatch`, if given, hands the polling of hosts to workers.

    The duties run side by side, each on a thread of its own, so a slow site or mail server delays no digest.
    """

    def __init__(
        self,
        config: Callable[[], Settings],
        database: Database,
        clock: Clock,
        run: Callable[[tasks.Task], None],
        dispatch: Callable[[Sequence[str]], None] | None = None,
    ) -> None:
        self._config, self._database, self._clock = config, database, clock
        self._run, self._dispatch = run, dispatch
        self._adopting, self._wrote_at = Lock(), clock() - WRITING_AHEAD
        self._dealt_with: dict[str, object] = {}
        self._adopted: Settings | None = None
        self._noticed: dict[tuple[str, datetime], datetime] = {}
        self._failures: dict[str, tuple[datetime, timedelta]] = {}

    def all(self) -> list[Callable[[], None]]:
        """The duties, as jobs that rest after a failure and never raise."""
        duties = self.poll, self.compose, self.alert, self.deliver, self.transcribe, self.reword, self.prune
        return [partial(self._attempt, duty.__name__, duty) for duty in duties]

    def poll(self) -> None:
        with self._database.reading() as tx:
            hosts = agenda.hosts_due(tx, self._clock())
        if hosts and self._dispatch:
            self._dispatch(hosts)
        elif hosts:
            self._run(tasks.poll)

    def compose(self) -> None:
        times = self._times_due()
        with self._database.reading() as tx:
            ready = {name: time for name, time in times.items() if self._is_ready(tx, name, time)}
        # An edition that has failed gets a process of its own, in case it is what kills the process.
        apart = {name for name in ready if f"{name} digest" in self._failures}
        if together := {name: time for name, time in ready.items() if name not in apart}:
            with suppress(DigestError):
                self._run(partial(tasks.compose, together))
            apart |= together.keys() & self._times_due().keys()
        for name in apart:
            self._attempt(f"{name} digest", partial(self._run, partial(tasks.compose, {name: ready[name]})))

    def alert(self) -> None:
        for alert in (edition for edition in self._config().editions if edition.alert):
            self._attempt(f"{alert.name} alert", partial(self._raise_alert, alert))

    def deliver(self) -> None:
        with self._database.reading() as tx:
            due = any(delivery.is_due(self._clock()) for delivery in deliveries.pending(tx))
        if due:
            self._run(tasks.deliver)

    def transcribe(self) -> None:
        if wanting := [feed for feed in self._config().feeds if feed.transcribe]:
            with self._database.reading() as tx:
                due = transcriptions.is_any_due(tx, feeds.ids(tx, wanting), self._clock())
            if due:
                self._run(tasks.transcribe)

    def reword(self) -> None:
        """Whenever more has been read in the hour before a digest, and more often as that draws near."""
        settings, now = self._config(), self._clock()
        times = {
            each.name: time
            for each in settings.timed_editions
            if (time := each.next_time(settings.timezone, now)) - now <= WRITING_AHEAD
        }
        if times and settings.has_model and abs(now - self._wrote_at) >= (min(times.values()) - now) / 10:
            with self._database.reading() as tx:
                progress = readings.progress(tx)
            if self._once("reword", (times, progress), partial(tasks.write_ahead, times)):
                self._wrote_at = now

    def prune(self) -> None:
        """A digest at a set time is followed by this anyway, but alerts may be silent for months."""
        if not self._config().timed_editions:
            self._once("prune", self._clock().date(), steps.prune)

    def keep_up(self) -> None:
        """Take up a changed config, and make the feeds due of an edition whose time has just come."""
        with self._adopting:
            settings, now = self._config(), self._clock()
            with self._database.reading() as tx:
                clock_went_back = any(time > now + agenda.CLOCK_JUMP for time in agenda.served(tx).values())
            if settings is not self._adopted or clock_went_back:
                self._adopt(settings, now)
            times = self._times_due().items()
            for edition, time in times - self._noticed.keys():
                with self._database.writing() as tx:
                    agenda.hurry(tx, edition, time, now)
            self._noticed = {due: self._noticed.get(due, now) for due in times}

    def _times_due(self) -> dict[str, datetime]:
        """By edition, the latest set time that has not been served, which stands for any missed before."""
        settings, now = self._config(), self._clock()
        with self._database.reading() as tx:
            served = agenda.served(tx)
        last = {each.name: each.last_time(settings.timezone, now) for each in settings.timed_editions}
        return {name: time for name, time in last.items() if time > served.get(name, now)}

    def _raise_alert(self, alert: Edition) -> None:
        """Search only when more has been read. A muted match stays waiting, and is offered only once."""
        dealt_with, search = self._dealt_with, f"{alert.name} search"
        with self._database.reading() as tx:
            progress, last_made = readings.progress(tx), digests.last_made(tx, alert.name)
            if dealt_with.get(search) == progress or alert.is_resting(last_made, self._clock()):
                return
            matches = editions.unplaced(tx, alert)
        if matches:
            self._once(f"{alert.name} alert", matches, partial(tasks.compose, {alert.name: None}))
        dealt_with[search] = progress

    def _once(self, name: str, occasion: object, task: tasks.Task) -> bool:
        """Run a task, unless its last good run under this config was for the same occasion."""
        dealt_with = self._dealt_with  # a config that is adopted meanwhile starts a new record
        if is_new := dealt_with.get(name) != occasion:
            self._run(task)
            dealt_with[name] = occasion
        return is_new

    def _is_ready(self, tx: Transaction, edition: str, time: datetime) -> bool:
        now = self._clock()
        noticed = self._noticed.get((edition, time), now)
        was_missed = noticed - time > READING_PATIENCE
        if agenda.is_offline(tx, edition, time):
            return abs(now - noticed) >= (NETWORK_PATIENCE if was_missed else READING_PATIENCE)
        online_since = max(noticed, agenda.first_answer(tx, time) or noticed) if was_missed else noticed
        return agenda.is_read(tx, edition, time, now) or abs(now - online_since) >= READING_PATIENCE

    def _attempt(self, name: str, work: Callable[[], None]) -> None:
        """Do some work, unless it is resting. Each failure in a row doubles its rest."""
        failed_at, rest = self._failures.get(name, (None, FIRST_REST / 2))
        if failed_at and abs(self._clock() - failed_at) < rest:
            return
        try:
            self.keep_up()
            work()
        except Exception as error:
            self._failures[name] = self._clock(), (rest := min(2 * rest, LONGEST_REST))
            foreseen = isinstance(error, DigestError | OSError)
            log.error("%s Trying again in %d s.", error, rest.seconds, exc_info=not foreseen)
        else:
            self._failures.pop(name, None)

    def _adopt(self, settings: Settings, now: datetime) -> None:
        zone = settings.timezone
        with self._database.writing() as tx:
            register(tx, settings, now)
            agenda.start(tx, settings.editions, zone, now)
        self._adopted, self._dealt_with = settings, {}
        for edition in settings.timed_editions:
            time = edition.next_time(zone, now).astimezone(zone)
            log.info("The next %s digest is due on %s", edition.name, f"{time:%a %d %b at %H:%M %Z}")
