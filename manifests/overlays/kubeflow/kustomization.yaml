apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sidpath
resources:
  - ../../base
  - volume.yaml
  - resources.yaml
  - serving.yaml
