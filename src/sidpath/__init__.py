"""Semantic IDs and generative retrieval."""

# Nothing heavy is imported here, so that the command starts at once.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

    from sidpath.retrieval.release import Release
    from sidpath.tokenizers.estimator import AdaptiveSilhouetteTree

__version__ = "0.1.0"
__all__ = ["AdaptiveSilhouetteTree", "load"]


def load(
    store: "str | PathLike[str]", release: str | None = None, device: str = "auto"
) -> "Release":
    """The store's current release, or the one named, ready to answer requests."""
    from sidpath.release.store import Store
    from sidpath.retrieval.release import Release

    return Release(Store(str(store)).open(release), device)


def __getattr__(name: str) -> object:
    if name == "AdaptiveSilhouetteTree":
        from sidpath.tokenizers.estimator import AdaptiveSilhouetteTree

        return AdaptiveSilhouetteTree
    raise AttributeError(f"module 'sidpath' has no attribute '{name}'")
