# Pipeline pods.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sidpath-runner
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sidpath-runner
rules:
  # Argo reports each step's result.
  - apiGroups: [argoproj.io]
    resources: [workflowtaskresults]
    verbs: [create, patch]
  # Kubeflow's driver and launcher read their own pod, and where artifacts go.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [kfp-launcher]
    verbs: [get]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [mlpipeline-minio-artifact]
    verbs: [get]
  # Training on several nodes.
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainjobs]
    verbs: [create, get, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sidpath-runner
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sidpath-runner}
subjects:
  - {kind: ServiceAccount, name: sidpath-runner}
---
# A TrainJob's pods, which need storage and nothing of the API.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sidpath-trainer
automountServiceAccountToken: false
---
# The servers, which only read the store.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sidpath-server
automountServiceAccountToken: false
---
# The live writer.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sidpath-live
automountServiceAccountToken: false
---
# The CronJobs. A multi-user Kubeflow checks their API calls against this role.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sidpath-scheduler
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sidpath-scheduler
rules:
  - apiGroups: [pipelines.kubeflow.org]
    resources: [experiments, runs]
    verbs: [create, get, list]
  - apiGroups: [pipelines.kubeflow.org]
    resources: [pipelines]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [serviceaccounts]
    resourceNames: [sidpath-runner]
    verbs: [use]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sidpath-scheduler
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sidpath-scheduler}
subjects:
  - {kind: ServiceAccount, name: sidpath-scheduler}
