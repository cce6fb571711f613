"""Where and how pipelines run on a cluster, and the file that describes a deployment."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from sidpath import __version__
from sidpath.options import Options

IMAGE = f"sidpath:{__version__}"
CLUSTER = "SIDPATH_CLUSTER"  # set on a training pod whose pipeline was compiled for several nodes
USER = 65532
GPU = "nvidia.com/gpu"
SIZES = {
    "embed": ("4", "8Gi"),
    "label": ("4", "8Gi"),
    "train": ("4", "16Gi"),
    "train-ugr": ("4", "16Gi"),
    "serve": ("1", "4Gi"),
}
GpuStage = Literal["embed", "label", "train", "train-ugr", "evaluate"]


class Cluster(Options):
    platform: Literal["kubeflow", "vertex"] = Field(
        "kubeflow", description="Vertex AI takes no Kubernetes settings."
    )
    image: str = Field(IMAGE, description="The CPU image, as `name@sha256:...`.")
    gpu_image: str | None = Field(None, description="The CUDA image. Unset: no stage uses a GPU.")
    gpu_stages: list[GpuStage] = Field(
        ["train", "train-ugr"], description="The stages that go to the GPU pool."
    )
    gpus: int = Field(1, ge=1, description="GPUs of each training pod.")
    accelerator: str = Field(GPU, description="Their resource name, or their type on Vertex AI.")
    gpu_selector: dict[str, str] = Field({}, description="Node labels of the GPU pool.")
    nodes: int = Field(1, ge=1, description="Training pods. More than one makes a TrainJob.")
    shards: int = Field(1, ge=1, le=64, description="Pods that share embedding, and labeling.")
    resources: dict[str, tuple[str, str]] = Field(
        {}, description="CPU and memory by stage, `serve` or `live`, such as `{train: [8, 32Gi]}`."
    )
    volume_claim: str | None = Field(
        None, description="A ReadWriteMany claim to mount at `/data`, for use without GCS."
    )
    llm_secret: str = Field("sidpath-llm", description="A Secret whose `api-key` is the LLM's key.")
    service_account: str = Field("sidpath-runner", description="What pipeline pods run as.")
    trainer_account: str = Field("sidpath-trainer", description="What a TrainJob's pods run as.")
    pushgateway: str | None = Field(None, description="Where stages push their metrics.")

    def size(self, stage: str) -> tuple[str, str]:
        return self.resources.get(stage) or SIZES.get(stage, ("2", "8Gi"))

    def on_gpu(self, stage: str) -> bool:
        return self.gpu_image is not None and stage in self.gpu_stages

    def image_of(self, stage: str) -> str:
        return (self.on_gpu(stage) and self.gpu_image) or self.image


class Schedules(Options):
    retrain: str | None = Field("0 2 * * 1-6", description="Cron of training on the current tree.")
    rebuild: str | None = Field("0 2 * * 0", description="Cron of training on a stable rebuild.")
    refresh: str | None = Field("*/15 * * * *", description="Cron of refreshing the catalogue.")

    @model_validator(mode="after")
    def _five_fields(self) -> Self:
        if any(cron and len(cron.split()) != 5 for cron in vars(self).values()):
            raise ValueError("a schedule has five fields: minute, hour, day, month and weekday")
        return self


class Serving(Options):
    replicas: tuple[int, int] = Field((2, 10), description="The fewest and the most servers.")
    events: str | None = Field(None, description="Where item events arrive. Unset: no live writer.")
    token_secret: str = Field(
        "sidpath-token", description="A Secret whose `token`, if it exists, callers must give."
    )
    clients: dict[str, str] = Field(
        {"sidpath-client": "true"},
        min_length=1,
        description="Labels of the namespace's pods that may call the servers.",
    )
    monitoring_namespace: str = Field("monitoring", description="Whose pods may scrape them.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not 1 <= self.replicas[0] <= self.replicas[1]:
            raise ValueError("replicas is the fewest, at least 1, and then the most")
        return self


class Deployment(Options):
    name: str = Field(
        pattern=r"^[a-z][a-z0-9-]{0,30}$", description="Names the pipelines, runs and metrics."
    )
    host: str | None = Field(
        None, description="The Pipelines API. Unset: as kfp's client finds it."
    )
    namespace: str | None = Field(None, description="Your profile, on a multi-user Kubeflow.")
    items: str = Field(description="The catalogue.")
    interactions: str | None = Field(None, description="The log, for a recommender.")
    clicks: str | None = Field(None, description="The log, for a searcher.")
    taxonomy: str | None = Field(None, description="A searcher's taxonomy file.")
    store: str = Field(description="The release store.")
    cache: str = Field(description="A folder that every pod can reach, for caches and checkpoints.")
    preset: str = Field("default", description="`default` or `paper`.")
    options: dict[str, dict[str, Any]] = Field(
        {}, description="Options by stage, as in `--config`."
    )
    keep: int | None = Field(20, ge=1, description="Releases left by pruning. `null` keeps all.")
    cluster: Cluster = Field(Cluster(), description="See below.")
    schedules: Schedules = Field(Schedules(), description="See below. `null` turns one off.")
    serving: Serving = Field(Serving(), description="See below.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.interactions is None) == (self.clicks is None):
            raise ValueError("give either interactions or clicks")
        cluster = self.cluster
        for image in filter(None, (cluster.image, cluster.gpu_image)):
            if "@sha256:" not in image:
                raise ValueError(
                    f"pin {image} by digest, or Kubeflow may reuse an old image's work"
                )
        for place in filter(None, (self.store, self.cache, self.serving.events)):
            mounted = cluster.volume_claim and f"{place}/".startswith("/data/")
            if not (mounted or place.startswith("gs://")):
                raise ValueError(
                    f"{place} would vanish with its pod; use gs://, or /data with a volume_claim"
                )
        if cluster.platform == "vertex" and (cluster.nodes > 1 or cluster.volume_claim):
            raise ValueError("Vertex AI has no TrainJobs or volume claims")
        if cluster.platform == "vertex" and cluster.gpu_image and cluster.accelerator == GPU:
            raise ValueError("on Vertex AI, set cluster.accelerator to a type such as NVIDIA_L4")
        return self
