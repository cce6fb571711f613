apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: sidpath-data
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 100Gi
