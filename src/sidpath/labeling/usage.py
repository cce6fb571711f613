"""Counting what labeling cost."""

from collections import Counter
from threading import Lock


class Usage:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter(
            prompt_tokens=0, completion_tokens=0, retries=0, failures=0
        )
        self.last_fault = ""
        self._lock = Lock()

    def add(self, **counts: int) -> None:
        with self._lock:
            self.counts.update(counts)
