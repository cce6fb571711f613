"""Every stage, declared once."""

from dataclasses import replace

from sidpath.data.options import SnapshotOptions
from sidpath.embedding.options import EmbedOptions
from sidpath.evaluation.options import EvaluateOptions, GateOptions
from sidpath.options import Options
from sidpath.stages.spec import Parameter, Port, Stage
from sidpath.tokenizers.options import TreeOptions
from sidpath.training.options import TrainOptions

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

STORE = Parameter("The release store: a folder.")
CACHE = Parameter("Where work is kept between runs. Empty: the user's cache folder.", "")

_STAGES = [
    Stage(
        "snapshot",
        "Read and check the tables, split the log, and count what was dropped.",
        "sidpath.stages.snapshot:snapshot",
        SnapshotOptions,
        parameters={
            "items_table": Parameter("The catalogue: a file, a folder of parts or a glob."),
            "interactions_table": Parameter("The log of users' events, for recommendation.", ""),
        },
        outputs={"items": ITEMS, "events": EVENTS, "weights": WEIGHTS},
    ),
    Stage(
        "embed",
        "Give each item a unit vector, from its text or from a column of your own.",
        "sidpath.stages.embed:embed",
        EmbedOptions,
        parameters={"cache": CACHE},
        inputs={"items": replace(ITEMS, about="A snapshot's catalogue, or any items table.")},
        outputs={"embeddings": EMBEDDINGS},
        file_options=("model",),
    ),
    Stage(
        "build-tree",
        "Build the adaptive silhouette tree, and give each item a unique SID.",
        "sidpath.stages.build_tree:build_tree",
        TreeOptions,
        inputs={
            "embeddings": EMBEDDINGS,
            "weights": replace(WEIGHTS, optional=True),
            "items": replace(ITEMS, about="Tells which items have ended.", optional=True),
        },
        outputs={"tokenizer": TOKENIZER, "index": INDEX},
    ),
    Stage(
        "train",
        "Train the recommender to generate the SID of a user's next item.",
        "sidpath.stages.train:train",
        TrainOptions,
        parameters={"cache": CACHE},
        inputs={"items": ITEMS, "events": EVENTS, "embeddings": EMBEDDINGS, "index": INDEX},
        outputs={"model": MODEL, "final_model": FINAL_MODEL},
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
            "tokenizer": TOKENIZER,
            "index": INDEX,
            "model": MODEL,
            "evaluation": EVALUATION,
            "decision": DECISION,
        },
        outputs={"report": REPORT, "summary": Port("summary", "Markdown", "The results in brief.")},
    ),
    Stage(
        "publish",
        "Copy the release into the store and make it current, unless the gate refused it.",
        "sidpath.stages.publish:publish",
        Options,
        parameters={"store": STORE},
        inputs={
            "items": ITEMS,
            "events": EVENTS,
            "embeddings": EMBEDDINGS,
            "tokenizer": TOKENIZER,
            "index": INDEX,
            "model": FINAL_MODEL,
            "evaluation": EVALUATION,
            "decision": DECISION,
            "report": REPORT,
        },
        outputs={"release": Port("receipt", "Artifact", "Names the release that is now current.")},
    ),
]
STAGES = {stage.name: stage for stage in _STAGES}
