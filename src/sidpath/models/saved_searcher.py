"""The searcher's artifact. It holds the text encoder too, so a release needs no hub."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from sidpath.embedding.encoder import Encoder
from sidpath.embedding.lexicon import Lexicon
from sidpath.embedding.options import EmbedOptions
from sidpath.files import read_json, write_json
from sidpath.index.tables import roomy
from sidpath.index.trie import Trie
from sidpath.models.options import SearcherOptions
from sidpath.models.search_features import Columns, SearchFeatures
from sidpath.models.searcher import Searcher, Shapes

FITTED = ("mean", "word_mean", "basis")


@dataclass(frozen=True)
class SavedSearcher:
    model: Searcher
    features: SearchFeatures
    encoder: Encoder
    item_texts: Tensor  # [items, d], which histories are made of; no rows if they are not read
    names: list[list[str]]  # the category path of each token of the first three levels

    def save(self, folder: Path) -> None:
        model, features = self.model, self.features
        weights = {name: tensor.contiguous() for name, tensor in model.state_dict().items()}
        save_file(weights, folder / "weights.safetensors")
        texts = self.item_texts[: None if features.columns.history else 0].half()
        save_file(
            {name: getattr(features, name) for name in FITTED} | {"item_texts": texts},
            folder / "inputs.safetensors",
        )
        features.lexicon.save(folder)
        self.encoder.model.save(str(folder / "encoder"), create_model_card=False)
        about = {
            "task": "search",
            "options": model.options.model_dump(include=set(SearcherOptions.model_fields)),
            "shapes": asdict(model.shapes),
            "columns": asdict(features.columns),
            "encoder": self.encoder.options.model_dump(
                include={"item_prefix", "query_prefix", "max_tokens"}
            ),
            "names": self.names,
        }
        write_json(folder / "model.json", about)

    @classmethod
    def load(cls, folder: Path, trie: Trie, device: torch.device) -> "SavedSearcher":
        about = read_json(folder / "model.json")
        inputs = load_file(folder / "inputs.safetensors")
        options = SearcherOptions(**about["options"])
        model = Searcher(Shapes(**about["shapes"]), options)
        model.regrows.remove()  # the index has the trie already
        model.load_state_dict(load_file(folder / "weights.safetensors"))
        model.adopt(trie)
        lexicon = Lexicon.load(folder, options.language)
        features = SearchFeatures(
            lexicon, Columns(**about["columns"]), *(inputs[name] for name in FITTED)
        )
        # In float32 a query's results do not depend on which others share its batch.
        encoding = {"model": str(folder / "encoder"), "device": device.type, "precision": "float32"}
        encoder = Encoder(EmbedOptions(**encoding, **about["encoder"]), None)
        return cls(
            model.to(device).eval(), features, encoder, roomy(inputs["item_texts"]), about["names"]
        )
