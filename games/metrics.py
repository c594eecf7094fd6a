"""Prometheus metrics. Several workers add theirs up through the folder that their supervisor names."""

import os
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

_registry = CollectorRegistry()

open_sockets = Gauge("tictactoe_open_sockets", "Open websockets.", registry=_registry, multiprocess_mode="livesum")
moves = Counter("tictactoe_moves", "Moves committed.", registry=_registry)
move_seconds = Histogram(
    "tictactoe_move_seconds",
    "Time taken to judge and commit a move.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_registry,
)
refusals = Counter("tictactoe_refusals", "Requests refused, by reason.", ["code"], registry=_registry)


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_registry)
    combined = CollectorRegistry()
    with suppress(ValueError):  # The folder has been removed. The supervisor says so, and makes another.
        multiprocess.MultiProcessCollector(combined)  # type: ignore[no-untyped-call]
    return generate_latest(combined)
