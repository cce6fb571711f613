"""The train-ugr stage."""

from pathlib import Path
from typing import Any

from sidpath import artifacts, ranks
from sidpath.embedding.embeddings import Embeddings
from sidpath.files import write_json
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.models.saved_searcher import SavedSearcher
from sidpath.retrieval.tasks import export_onnx
from sidpath.stages.embed import encoder_of
from sidpath.stages.snapshot import load_events, load_items
from sidpath.stages.train import checkpoints
from sidpath.tokenizers.codebook import Codebook
from sidpath.training.options import SearchTrainOptions
from sidpath.training.search import SearchTrainer


def train_ugr(
    cache: str,
    items: Path,
    events: Path,
    embeddings: Path,
    codebook: Path,
    index: Path,
    model: Path,
    final_model: Path,
    options: SearchTrainOptions,
) -> dict[str, Any]:
    artifacts.require_built_from(embeddings, items)
    artifacts.require_built_from(codebook, embeddings)
    catalogue = load_items(items, vectors=True)
    book = Codebook.load(codebook)
    encoder = encoder_of(embeddings, cache)
    texts = Embeddings.load(embeddings).vectors
    trainer = SearchTrainer(catalogue, texts, load_events(events), book, encoder, options)
    saved = SavedSearcher(trainer.model, trainer.features, encoder, trainer.item_texts, book.names)
    with checkpoints(cache, [items, events, embeddings, codebook], options) as folder:
        write_json(model / "curve.json", curve := trainer.train_held_out(folder))
        write_json(model / "agreement.json", trainer.agreement())
        saved.save(model)
        trainer.train_final(folder)
        saved.save(final_model)
    trie = Trie.build(trainer.model.sids.cpu().numpy(), catalogue["listed"].to_numpy())
    (sids := SidIndex(catalogue["item_id"], trie)).save(index)
    del trainer, saved
    if ranks.own() == 0:  # transformers saves its model only there
        export_onnx(final_model, sids, catalogue)
    return {"model": {"loss": curve[-1]["loss"]}}
