"""What a training run prints: its settings, a line an epoch, what went wrong, where it is kept."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lessonkit import cli, datasets, models, progress, reports
from lessonkit.reports import Score

FEWEST_SCORED, MOST_SCORED = 250, 1000  # pictures of each kind, after each epoch


class Row(NamedTuple):
    """The scores after one epoch."""

    train: Score
    test: Score
    held: Score | None


def saved_regardless(model: models.Model, path: Path, finished: bool) -> Path:
    """Save a model, even if an impatient user presses Ctrl-C again."""
    while True:
        with contextlib.suppress(KeyboardInterrupt):
            return models.save(model, path, finished)


class Log:
    """Scores a sample of the training and the test pictures after each epoch."""

    def __init__(
        self, training: Sequence[Any], testing: Sequence[Any], fewest: int = FEWEST_SCORED
    ) -> None:
        most = min(max(fewest, len(training)), MOST_SCORED)  # scoring must not outweigh training
        self.samples = datasets.sample(training, most), datasets.sample(testing, most)
        self.rows: list[Row] = []
        self.kept = 0  # the epoch whose weights the network ended with
        self.remarks: list[str] = []  # printed after saving, which a closed pipe must not prevent
        self.printing = self.interrupted = self.failed = False

    def add(self, score: Callable[[Sequence[Any]], Score], held: Score | None) -> None:
        """Note the end of an epoch."""
        row = Row(score(self.samples[0]), score(self.samples[1]), held)
        self.rows.append(row)
        if self.printing:
            progress.wipe()
            print(
                f"epoch {len(self.rows):3}: loss {row.train.loss:.4f}, "
                f"training {row.train.accuracy:6.1%}, test {row.test.accuracy:6.1%}"
                + (f", set aside {held.accuracy:7.2%}" if held else "")
            )

    @contextlib.contextmanager
    def running(
        self, sizes: Sequence[int], settings: Mapping[str, Any], usual_rate: float
    ) -> Iterator[None]:
        """Print the run that happens inside this `with`. Ctrl-C ends the run and nothing more."""
        squash = f" {settings['squash']}" if len(sizes) > 2 else ""
        print(
            f"a {reports.shape(sizes)}{squash} network, {models.parameters(sizes):,} parameters; "
            f"batches of {settings['batch']}, rate {settings['rate']:g}"
            + ("" if settings["steady"] else " and falling")
        )
        train, test = map(len, self.samples)
        print(f"each epoch is scored on {train:,} training and {test:,} test pictures")
        self.printing = True
        try:
            yield
        except (KeyboardInterrupt, BrokenPipeError):  # Ctrl-C also ends a program that we pipe to
            self.interrupted = True
            self.remarks.append(
                f"interrupted, after {len(self.rows)} whole epochs of {settings['epochs']}"
            )
            return
        if settings["stop_early"]:
            self.remarks.append(f"kept epoch {self.kept}, which did best on the examples set aside")
        if squash == " step":
            self.remarks.append(
                "A step is flat, so the hidden layer got no slope and never moved. Try sigmoid."
            )
        self.judge(sizes[-1], settings["rate"], usual_rate)

    def judge(self, classes: int, rate: float, usual_rate: float) -> None:
        """Say so if the network learned little, and what to try."""
        last, guessing = self.rows[self.kept - 1].train, math.log(classes)
        self.failed = last.loss > 0.9 * guessing
        if not self.failed and (last.loss < 0.4 * guessing or 1 / 3 < rate / usual_rate < 3):
            return
        if rate > usual_rate:
            advice = f"The steps were too large and it blew up. Try --rate {usual_rate:g}."
        elif rate < usual_rate:
            advice = f"The steps were too small. Try --rate {usual_rate:g}, or more --epochs."
        else:
            advice = "Try more --epochs or --hidden neurons, and check the labels."
        self.remarks.append(
            f"It learned little: loss {last.loss:.2f}, and guessing gets {guessing:.2f}. {advice}"
        )

    def keep(self, model: models.Model, data: Path | None, path: Path | None) -> None:
        """Save the network if that was asked for, and say how to keep and use it."""
        if path is None:
            path = Path("mine.json")
            self.remarks.append(f"not saved; add --save {path} to keep it, and then:")
        else:
            trained = {
                "data": data.resolve().name if data else "bundled MNIST",
                **model.trained,
                "epochs_done": len(self.rows),
                "interrupted": self.interrupted,
            }
            finished = not (self.interrupted or self.failed)
            wanted, path = path, saved_regardless(model._replace(trained=trained), path, finished)
            spared = "" if path == wanted else f", so that {wanted} stays as it was"
            self.remarks.append(f"saved as {path}{spared}; to use it:")
        progress.wipe()
        print("\n".join(self.remarks))
        flag = f"--model {cli.quoted(path)}"
        print(f"  {cli.command('digits')} test {flag}" + (" --data NEW-PICTURES" if data else ""))
        print(f"  {cli.command('handwriting')} draw {flag}")
