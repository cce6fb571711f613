"""Counting what a snapshot read, dropped or found odd."""

import logging
from dataclasses import dataclass, field

import polars as pl

log = logging.getLogger(__name__)


@dataclass
class Tally:
    counts: dict[str, float] = field(default_factory=dict)
    notes: list[dict[str, object]] = field(default_factory=list)
    dropped: int = 0

    def note(self, what: str, values: pl.Series) -> None:
        """Record that `values`, if there are any, were `what`."""
        if len(values):
            examples = values.drop_nulls().unique(maintain_order=True).head(3).to_list()
            self.notes.append({"what": what, "count": len(values), "examples": examples})
            such = f", such as {', '.join(map(repr, examples))}" if examples else ""
            log.info("%s: %d%s", what, len(values), such)

    def drop(self, frame: pl.DataFrame, bad: pl.Expr, what: str, shown: str) -> pl.DataFrame:
        self.note(f"{what}, dropped", frame.filter(bad)[shown])
        kept = frame.filter(~bad)
        self.dropped += len(frame) - len(kept)
        return kept
