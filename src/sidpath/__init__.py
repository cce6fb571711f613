"""Semantic IDs and generative retrieval."""

# Nothing heavy is imported here, so that the command starts at once.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

    from sidpath.retrieval.release import Release
    from sidpath.runtimes import Runtime
    from sidpath.tokenizers.estimator import AdaptiveSilhouetteTree

__version__ = "0.1.0"
__all__ = ["AdaptiveSilhouetteTree", "load"]


def load(
    store: "str | PathLike[str]",
    release: str | None = None,
    device: str = "auto",
    runtime: "Runtime" = "onnx",
) -> "Release":
    """The store's current release, or the one named, with its live changes as of now."""
    from sidpath.release.live import LiveLog
    from sidpath.release.store import Store
    from sidpath.retrieval.release import Release

    source = Store(str(store))
    loaded, live = Release(source.open(release), device, runtime), LiveLog(source)
    for patch in live.patches(live.head(), loaded.id):
        loaded.retriever.apply(patch)
    return loaded


def __getattr__(name: str) -> object:
    if name == "AdaptiveSilhouetteTree":
        from sidpath.tokenizers.estimator import AdaptiveSilhouetteTree

        return AdaptiveSilhouetteTree
    raise AttributeError(f"module 'sidpath' has no attribute '{name}'")
