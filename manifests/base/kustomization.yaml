apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - accounts.yaml
labels:
  - pairs:
      app.kubernetes.io/name: sidpath
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  - name: sidpath-alerts
    files: [monitoring/alerts.yaml]
  - name: sidpath-dashboard
    files: [monitoring/dashboard.json]
    options:
      labels:
        grafana_dashboard: "1"
