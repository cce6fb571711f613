# After a change here: sidpath compile sidpath.yaml --resources --out .
name: shop
host: http://ml-pipeline.kubeflow:8888
namespace: sidpath
items: gs://YOUR_BUCKET/tables/items.parquet
interactions: gs://YOUR_BUCKET/tables/interactions
store: gs://YOUR_BUCKET/store
cache: gs://YOUR_BUCKET/cache
cluster:
  image: sidpath@sha256:0000000000000000000000000000000000000000000000000000000000000000
  gpu_image: sidpath@sha256:0000000000000000000000000000000000000000000000000000000000000000
  gpu_selector:
    cloud.google.com/gke-accelerator: nvidia-l4
  pushgateway: http://pushgateway.monitoring:9091
serving:
  events: gs://YOUR_BUCKET/events
