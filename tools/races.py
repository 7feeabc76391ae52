"""Our training timed beside its peers: for one example, and all the way to 98%."""

from __future__ import annotations

import time
from collections.abc import Mapping
from copy import deepcopy
from functools import partial

import conv
import digits
from lessonkit import datasets
from lessonkit.text import progress
from lessonkit.training.scores import warm_up
from tools import peers
from tools.timing import timed

TARGET = 0.98
ALL_OF_MNIST = "digits.py train --examples all --squash relu"
TO_TARGET = [
    "--hidden 100 --epochs 6 --skip-known",
    "--hidden 128 --epochs 6 --skip-known",
]


def race(title: str, jobs: Mapping[str, tuple[peers.Job, int]], rounds: int) -> None:
    """Print each job's best time for one of its examples. They take turns, and ours is first."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in progress.watched(range(rounds), title):
        for name, (job, count) in jobs.items():
            started = time.process_time()
            job()
            times[name].append((time.process_time() - started) / count * 1e6)
    ours = min(times["ours"]) or float("nan")  # Windows counts in steps of 16 ms
    for name, taken in times.items():
        print(f"  {title:8} {name:13} {min(taken):10,.1f} us {min(taken) / ours:9,.2f} x our time")


def both(
    net: digits.Network, dense: peers.Learn, some: list[digits.Example]
) -> dict[str, tuple[peers.Job, int]]:
    """An epoch of our training loop, and one of the dense loops on a copy of the network."""
    recipe = digits.Recipe(epochs=1)
    baseline = peers.in_batches(dense, deepcopy(net), some, recipe)
    ours = partial(digits.train, net, some, recipe)
    return {"ours": (ours, len(some)), "dense loops": (baseline, len(some))}


def steps(examples: int, rounds: int) -> None:
    """Time learning from one example, with no example skipped: the unit's network, then conv's."""
    some = datasets.for_training(count=examples, tests=0).training
    warm_up()
    peers.warm_up()
    for squash in ("sigmoid", "tanh", "relu"):
        recipe = digits.Recipe(squash=squash)
        jobs = both(digits.untrained(recipe, 10), peers.dense_learn, some)
        if peers.installed("sklearn"):
            jobs["scikit-learn"] = peers.with_scikit_learn(some, recipe), len(some)
        if peers.installed("micrograd") and squash == "relu":
            jobs["micrograd"] = peers.with_micrograd(some[:10], recipe), len(some[:10])
        race(squash, jobs, rounds)
    race("conv", both(conv.untrained(conv.USUAL, 10), peers.dense_conv_learn, some), rounds)


def to_target(seeds: int) -> None:
    """Time each way of getting to the target on all of MNIST."""
    for flags in TO_TARGET:
        for seed in range(1, seeds + 1):
            seconds, _, result = timed(f"{ALL_OF_MNIST} {flags} --seed {seed}")
            print(f"  {flags:38} seed {seed} {seconds:7.1f} s  {result}", flush=True)
    if peers.installed("sklearn"):
        training, testing, *_ = datasets.for_training(count=datasets.ALL)
        for seed in range(1, seeds + 1):
            seconds, epochs, accuracy = peers.scikit_learn_until(TARGET, training, testing, seed)
            name, result = "scikit-learn, its fitting alone", f"{accuracy:.2%} at epoch {epochs}"
            print(f"  {name:38} seed {seed} {seconds:7.1f} s  test accuracy {result}", flush=True)
