"""The dense parts of a model as graphs, which run under torch or, once exported, ONNX Runtime."""

import logging
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn

log = logging.getLogger(__name__)
Runtime = Literal["auto", "torch", "onnx"]
FOLDER = "onnx"  # within a model's artifact
OPSET = 18
TRIAL_ROWS = (1, 32)


class Graph:
    def __init__(
        self,
        build: Callable[[torch.dtype], nn.Module],
        example: Callable[[int], dict[str, Tensor]],
        axes: Mapping[str, Sequence[str | None]],
        outputs: list[str],
        dtype: torch.dtype = torch.float32,
    ) -> None:
        """`example` gives inputs for some number of requests; `axes` names those that vary.

        The ONNX form is in float32, and is not used in place of another `dtype`.
        """
        self.build, self.example, self.axes = build, example, axes
        self.outputs, self.dtype = outputs, dtype
        self.session: Any = None
        self.onnx_rows = range(0)  # the sizes of batch that go to the session

    @cached_property
    def module(self) -> Any:
        return self.build(self.dtype).eval()

    def __call__(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        if len(inputs[0]) not in self.onnx_rows:
            return self.module(*inputs)
        arrays = dict(
            zip(self.axes, (tensor.contiguous().numpy() for tensor in inputs), strict=True)
        )
        feed = {given.name: arrays[given.name] for given in self.session.get_inputs()}
        return tuple(map(torch.from_numpy, self.session.run(None, feed)))

    @torch.no_grad()
    def export(self, file: Path) -> None:
        axes = {
            name: {at: axis for at, axis in enumerate(names) if axis}
            for name, names in self.axes.items()
        }
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self.build(torch.float32).eval(),
                tuple(self.example(3).values()),
                file,
                input_names=list(axes),
                output_names=self.outputs,
                dynamic_axes=axes,
                opset_version=OPSET,
                dynamo=False,  # tracing takes a tenth of the time
            )

    @torch.no_grad()
    def load(self, file: Path, runtime: Runtime) -> None:
        """With `auto`, small and large batches each go to the runtime that measures faster."""
        import onnxruntime

        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = torch.get_num_threads()
        settings.log_severity_level = 3
        settings.enable_cpu_mem_arena = False  # it would keep the largest batch's memory
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.session = onnxruntime.InferenceSession(file, settings, ["CPUExecutionProvider"])
        small = large = True
        if runtime == "auto":
            small, large = (self._seconds(n, True) < self._seconds(n, False) for n in TRIAL_ROWS)
        self.onnx_rows = range(1 if small else 8, 2**62 if large else 8)

    def _seconds(self, rows: int, onnx: bool) -> float:
        self.onnx_rows, inputs, times = range(2**62 * onnx), self.example(rows).values(), []
        for _ in range(5):
            started = time.perf_counter()
            self(*inputs)
            times.append(time.perf_counter() - started)
        return min(times)


def export_graphs(graphs: Mapping[str, Graph], model: Path) -> None:
    (model / FOLDER).mkdir()
    for name, graph in graphs.items():
        try:
            graph.export(file := model / FOLDER / f"{name}.onnx")
        except RuntimeError as error:  # a user's text encoder may be anything
            log.warning("%s has no ONNX form: %s", name, str(error).splitlines()[0])
            file.unlink(missing_ok=True)


def choose_runtimes(
    graphs: Mapping[str, Graph], model: Path, runtime: Runtime, device: torch.device
) -> None:
    """torch runs whatever ONNX Runtime cannot, which includes everything on a GPU."""
    for name, graph in graphs.items() if runtime != "torch" and device.type == "cpu" else ():
        if (file := model / FOLDER / f"{name}.onnx").exists() and graph.dtype == torch.float32:
            graph.load(file, runtime)
