"""The last good build of a pack's reference, held in memory, and what is wrong with it now."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from threading import Event
from typing import NamedTuple

from ...diagnostics import Diagnostic, error, has_errors
from ...model.targets import TargetError
from ...project.cache.store import Cache
from ...project.files import reason
from ...project.folders import real
from ...project.loading import Loader
from ...project.output.building import Options, choose_targets, render, translation_report
from ...project.report import render_all
from ...targets.importing import temporary_packages


class SiteState(NamedTuple):
    files: Mapping[str, bytes]
    version: str = ""
    """Changes when the files do."""
    errors: str = ""
    """Every diagnostic, if any is an error."""
    warnings: str = ""

    def status(self) -> dict[str, str]:
        """What an open page asks for."""
        return {"version": self.version, "errors": self.errors, "warnings": self.warnings}


class LiveSite:
    def __init__(
        self, pack: str, loader: Loader, options: Options, cache: Cache, target: str = "html"
    ) -> None:
        self._target = target
        self._pack, self._loader, self._options, self._cache = pack, loader, options, cache
        self.snapshot = SiteState({})
        """Replaced whole, so that the server's threads never see half a build."""
        self.diagnostics: Sequence[Diagnostic] = ()
        self.coverage = ""
        """How much is translated."""
        self.folders = {real(Path(pack))} if Path(pack).is_dir() else set()
        """Every folder that has gone into a build, since a broken manifest names none."""

    @temporary_packages()
    def rebuild(self) -> None:
        project = self._loader.load(self._pack)
        project = project.for_players() if self._options.players else project
        self.folders.update(project.folders)
        self.diagnostics = project.diagnostics
        if project.ok:
            try:
                warnings, self.coverage = translation_report(
                    project, self._options, self._target == "play"
                )
                self.diagnostics = (*self.diagnostics, *warnings)
                (target,) = choose_targets(project, [self._target])
                files = render(project, target, self._options, self._cache).files
                self.snapshot = SiteState(files, _version(files), "", self._problems())
            except TargetError as failure:
                self.diagnostics = (*self.diagnostics, *failure.diagnostics)
            except OSError as failure:
                message = f"{failure.filename}: {reason(failure)}"
                self.diagnostics = (*self.diagnostics, error("file-error", message, None))
        if has_errors(self.diagnostics):
            self.snapshot = self.snapshot._replace(errors=self._problems())

    def _problems(self) -> str:
        """Diagnostics quote the rule files, so players are shown none."""
        if not self._options.players:
            return render_all(self.diagnostics)
        return "The rules have errors. The GM's terminal lists them." * has_errors(self.diagnostics)

    def follow(self, stop: Event) -> Iterator[None]:
        """Rebuild after each save until told to stop, and yield whenever that changes anything."""
        from watchfiles import watch

        while not stop.is_set():
            watched, started = self._watchable(), False
            if not watched:
                stop.wait(0.5)
                continue
            try:
                for changes in watch(
                    *watched,
                    watch_filter=lambda _, path: not Path(path).name.startswith("."),
                    stop_event=stop,
                    rust_timeout=250,
                    yield_on_timeout=True,
                    ignore_permission_denied=True,
                ):
                    # The first rebuild catches what was saved before the watch began.
                    if changes or not started:
                        before, started = self.snapshot.status(), True
                        self.rebuild()
                        if before != self.snapshot.status():
                            yield
                    if self._watchable() != watched:
                        break
            except FileNotFoundError:
                continue

    def _watchable(self) -> list[Path]:
        return sorted(f for f in {*self.folders, *self._options.templates} if f.is_dir())


def _version(files: Mapping[str, bytes]) -> str:
    total = sha256()
    for name, content in files.items():
        total.update(f"{name} {len(content)} ".encode() + content)
    return total.hexdigest()[:16]
