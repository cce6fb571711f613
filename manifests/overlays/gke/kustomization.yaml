apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sidpath
resources:
  - ../../base
  - resources.yaml
  - serving.yaml
patches:
  # Workload Identity, for the accounts that reach the bucket.
  - target:
      kind: ServiceAccount
      name: sidpath-(runner|trainer|live)
    patch: |-
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: any
        annotations:
          iam.gke.io/gcp-service-account: sidpath@YOUR_PROJECT.iam.gserviceaccount.com
  - patch: |-
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: sidpath-server
        annotations:
          iam.gke.io/gcp-service-account: sidpath-reader@YOUR_PROJECT.iam.gserviceaccount.com
