# After a change here: sidpath compile sidpath.yaml --resources --out .
name: shop
host: http://ml-pipeline.kubeflow:8888
namespace: sidpath
items: /data/tables/items.parquet
interactions: /data/tables/interactions
store: /data/store
cache: /data/cache
cluster:
  image: sidpath@sha256:0000000000000000000000000000000000000000000000000000000000000000
  volume_claim: sidpath-data
serving:
  events: /data/events
