"""Every stage, declared once."""

from dataclasses import replace

from sidpath.data.options import SnapshotOptions
from sidpath.embedding.options import EmbedOptions
from sidpath.evaluation.options import EvaluateOptions, GateOptions
from sidpath.labeling.options import LabelOptions
from sidpath.options import Options
from sidpath.release.options import PublishOptions, RefreshOptions
from sidpath.stages.spec import Parameter, Port, Stage
from sidpath.taxonomy.options import MappingOptions, TaxonomyOptions
from sidpath.tokenizers.options import CodebookOptions, TreeOptions
from sidpath.training.options import SearchTrainOptions, TrainOptions

ITEMS = Port("items", "Dataset", "The checked catalogue.")
EVENTS = Port("events", "Dataset", "The checked log, in order and split, with counts.")
WEIGHTS = Port("weights", "Dataset", "A table of `item_id` and `weight`: each item's mass.")
EMBEDDINGS = Port("embeddings", "Dataset", "A table of `item_id` and `vector`.")
TOKENIZER = Port("tokenizer", "Model", "What gives items their SIDs, and `ids.parquet`.")
INDEX = Port("index", "Artifact", "The trie of the catalogue's SIDs.")
MODEL = Port("model", "Model", "The model that has not seen the held-out data.")
FINAL_MODEL = Port("model", "Model", "The model to publish, which has learnt that data too.")
EVALUATION = Port("evaluation", "Artifact", "Metrics, samples and the score of each example.")
DECISION = Port("decision", "Artifact", "Whether to publish, and why.")
REPORT = Port("report", "HTML", "The run's report, as one self-contained page.")

TAXONOMY = Port("taxonomy", "Dataset", "`taxonomy.txt`, a path per line, to edit and feed back.")
LABELS = Port("labels", "Dataset", "What the LLM wrote, and what that cost.")
CATEGORIES = Port("categories", "Dataset", "Each item's path and labels, and `review.csv`.")
CODEBOOK = Port("codebook", "Artifact", "First codes, category tokens and reference vectors.")
# What gave the items their SIDs: a tree for recommendation, categories for search.
ORIGINS = {
    "tokenizer": replace(TOKENIZER, optional=True),
    "categories": replace(CATEGORIES, optional=True),
}

STORE = Parameter("The release store: a folder or a `gs://` prefix.")
CACHE = Parameter("Where work is kept between runs. Empty: the user's cache folder.", "")
SHARD = Parameter("A part of the work to put in the cache, such as `0/4`. Empty: all of it.", "")
COMPARISON = Port("comparison", "Artifact", "A row for each tokenizer so far.")
SUMMARY = Port("summary", "Markdown", "The results in brief.")
TREE = Parameter("`fresh`; `stable` to rebuild the previous tree; `keep` to move nothing.", "fresh")
PREVIOUS = Port("tokenizer", "Model", "An earlier tree, or an empty folder.")
START = Port("start", "Model", "The current release's model to start from, or an empty folder.")
RECEIPT = Port("receipt", "Artifact", "Names the release that is now current.")
ENCODER, TRAINING = ("sentence_transformers",), ("torch._dynamo", "onnx")

_STAGES = [
    Stage(
        "snapshot",
        "Read and check the tables, split the log, and count what was dropped.",
        "sidpath.stages.snapshot:snapshot",
        SnapshotOptions,
        parameters={
            "items_table": Parameter("The catalogue: a file, a folder of parts or a glob."),
            "interactions_table": Parameter("The log of users' events, for recommendation.", ""),
            "clicks_table": Parameter("The log of queries and chosen items, for search.", ""),
        },
        outputs={"items": ITEMS, "events": EVENTS, "weights": WEIGHTS},
    ),
    Stage(
        "embed",
        "Give each item a unit vector, from its text or from a column of your own.",
        "sidpath.stages.embed:embed",
        EmbedOptions,
        parameters={"cache": CACHE, "shard": SHARD},
        inputs={"items": replace(ITEMS, about="A snapshot's catalogue, or any items table.")},
        outputs={"embeddings": EMBEDDINGS},
        reads=("model",),
        libraries=ENCODER,
    ),
    Stage(
        "current-tree",
        "Fetch the current release's tree and model, unless a fresh tree is wanted.",
        "sidpath.stages.current_tree:current_tree",
        Options,
        parameters={"store": STORE, "tree": TREE},
        inputs={"embeddings": EMBEDDINGS},
        outputs={"previous": PREVIOUS, "start": START},
    ),
    Stage(
        "build-tree",
        "Build the adaptive silhouette tree, and give each item a unique SID.",
        "sidpath.stages.build_tree:build_tree",
        TreeOptions,
        parameters={"tree": TREE},
        inputs={
            "embeddings": EMBEDDINGS,
            "weights": replace(WEIGHTS, optional=True),
            "items": replace(ITEMS, about="Tells which items have ended.", optional=True),
            "events": replace(EVENTS, about="For the `behaviour` option.", optional=True),
            "previous": replace(PREVIOUS, optional=True),
        },
        outputs={"tokenizer": TOKENIZER, "index": INDEX},
        libraries=("numba",),
    ),
    Stage(
        "train",
        "Train the recommender to generate the SID of a user's next item.",
        "sidpath.stages.train:train",
        TrainOptions,
        parameters={"cache": CACHE},
        inputs={
            "items": ITEMS,
            "events": EVENTS,
            "embeddings": EMBEDDINGS,
            "index": INDEX,
            "start": replace(START, optional=True),
        },
        outputs={"model": MODEL, "final_model": FINAL_MODEL},
        libraries=TRAINING,
    ),
    Stage(
        "taxonomy",
        "Take the taxonomy from a file or from the items' categories, or induce one.",
        "sidpath.stages.taxonomy:taxonomy",
        TaxonomyOptions,
        parameters={
            "taxonomy_file": Parameter("Lines such as `A > B > C`, or JSON or YAML.", ""),
            "cache": CACHE,
        },
        inputs={"items": ITEMS, "embeddings": EMBEDDINGS},
        outputs={"taxonomy": TAXONOMY},
        reads=("taxonomy_file",),
        libraries=ENCODER,
    ),
    Stage(
        "label",
        "Have an LLM reason about items and queries, then give category, keywords and description.",
        "sidpath.stages.label:label",
        LabelOptions,
        parameters={"cache": CACHE, "shard": SHARD},
        inputs={"items": ITEMS, "events": EVENTS, "embeddings": EMBEDDINGS, "taxonomy": TAXONOMY},
        outputs={"labels": LABELS},
        reads=("model", "item_prompt", "query_prompt"),
        libraries=ENCODER,
    ),
    Stage(
        "map-categories",
        "Spread the labels, and map every item and query onto a path of the taxonomy.",
        "sidpath.stages.map_categories:map_categories",
        MappingOptions,
        parameters={"cache": CACHE},
        inputs={
            "items": ITEMS,
            "events": EVENTS,
            "embeddings": EMBEDDINGS,
            "taxonomy": TAXONOMY,
            "labels": LABELS,
        },
        outputs={"categories": CATEGORIES},
        libraries=ENCODER,
    ),
    Stage(
        "build-codebook",
        "Start six codebooks from the taxonomy and the labels, with the vectors to distil from.",
        "sidpath.stages.build_codebook:build_codebook",
        CodebookOptions,
        parameters={"cache": CACHE},
        inputs={"embeddings": EMBEDDINGS, "categories": CATEGORIES},
        outputs={"codebook": CODEBOOK},
        libraries=ENCODER,
    ),
    Stage(
        "train-ugr",
        "Train the towers, the quantizer and the decoder together, and fix each item's SID.",
        "sidpath.stages.train_ugr:train_ugr",
        SearchTrainOptions,
        parameters={"cache": CACHE},
        inputs={"items": ITEMS, "events": EVENTS, "embeddings": EMBEDDINGS, "codebook": CODEBOOK},
        outputs={"index": INDEX, "model": MODEL, "final_model": FINAL_MODEL},
        libraries=ENCODER + TRAINING,
    ),
    Stage(
        "evaluate",
        "Measure recall and NDCG on the test data by beam search, beside baselines.",
        "sidpath.stages.evaluate:evaluate",
        EvaluateOptions,
        inputs={"items": ITEMS, "events": EVENTS, "index": INDEX, "model": MODEL},
        outputs={
            "evaluation": EVALUATION,
            "metrics": Port("metrics", "Metrics", "The headline figures."),
        },
        libraries=("torch",),
    ),
    Stage(
        "gate",
        "Refuse a model that is worse than popularity, or clearly worse than the current release.",
        "sidpath.stages.gate:gate",
        GateOptions,
        parameters={"store": STORE},
        inputs={"items": ITEMS, "events": EVENTS, "model": MODEL, "evaluation": EVALUATION},
        outputs={"decision": DECISION},
    ),
    Stage(
        "report",
        "Write the run's report.",
        "sidpath.stages.report:report",
        Options,
        inputs={
            "items": ITEMS,
            "events": EVENTS,
            **ORIGINS,
            "index": INDEX,
            "model": MODEL,
            "evaluation": EVALUATION,
            "decision": DECISION,
        },
        outputs={"report": REPORT, "summary": SUMMARY},
    ),
    Stage(
        "publish",
        "Copy the release into the store and make it current, unless the gate refused it.",
        "sidpath.stages.publish:publish",
        PublishOptions,
        parameters={"store": STORE},
        inputs={
            "items": ITEMS,
            "events": EVENTS,
            "embeddings": EMBEDDINGS,
            **ORIGINS,
            "index": INDEX,
            "model": FINAL_MODEL,
            "evaluation": EVALUATION,
            "decision": DECISION,
            "report": REPORT,
        },
        outputs={"release": RECEIPT},
    ),
    Stage(
        "measure",
        "Add a tokenizer's build time, distortion, balance, collisions and recall to a comparison.",
        "sidpath.stages.measure:measure",
        Options,
        parameters={"variant": Parameter("The name of its row.")},
        inputs={
            "tokenizer": TOKENIZER,
            "weights": WEIGHTS,
            "earlier": replace(COMPARISON, optional=True),
            "model": replace(MODEL, optional=True),
            "evaluation": replace(EVALUATION, optional=True),
        },
        outputs={"comparison": COMPARISON, "report": REPORT, "summary": SUMMARY},
    ),
    Stage(
        "refresh",
        "Embed new and changed items, place them in the current release, and publish that.",
        "sidpath.stages.refresh:refresh",
        RefreshOptions,
        parameters={"store": STORE},
        inputs={"items": ITEMS},
        outputs={"release": RECEIPT},
    ),
]
STAGES = {stage.name: stage for stage in _STAGES}
