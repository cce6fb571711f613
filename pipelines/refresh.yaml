# PIPELINE DEFINITION
# Name: sidpath-refresh
# Description: New items get SIDs, removed items leave, and nothing else moves.
# Inputs:
#    items: str
#    refresh_options: dict [Default: {}]
#    snapshot_options: dict [Default: {}]
#    store: str
components:
  comp-refresh:
    executorLabel: exec-refresh
    inputDefinitions:
      artifacts:
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked catalogue.
      parameters:
        options:
          defaultValue: {}
          description: Any of keep, most_removed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        store:
          description: 'The release store: a folder or a `gs://` prefix.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        release:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-snapshot:
    executorLabel: exec-snapshot
    inputDefinitions:
      parameters:
        clicks_table:
          defaultValue: ''
          description: The log of queries and chosen items, for search.
          isOptional: true
          parameterType: STRING
        interactions_table:
          defaultValue: ''
          description: The log of users' events, for recommendation.
          isOptional: true
          parameterType: STRING
        items_table:
          description: 'The catalogue: a file, a folder of parts or a glob.'
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of columns, day_first, levels, split, holdout, seed. They
            win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        events:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-refresh:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - refresh
        env:
        - name: SIDPATH_PIPELINE
          value: refresh
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-snapshot:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - snapshot
        env:
        - name: SIDPATH_PIPELINE
          value: refresh
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
pipelineInfo:
  description: New items get SIDs, removed items leave, and nothing else moves.
  name: sidpath-refresh
root:
  dag:
    tasks:
      refresh:
        cachingOptions: {}
        componentRef:
          name: comp-refresh
        dependentTasks:
        - snapshot
        inputs:
          artifacts:
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
          parameters:
            options:
              componentInputParameter: refresh_options
            preset:
              runtimeValue:
                constant: default
            store:
              componentInputParameter: store
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: refresh
      snapshot:
        cachingOptions: {}
        componentRef:
          name: comp-snapshot
        inputs:
          parameters:
            items_table:
              componentInputParameter: items
            options:
              componentInputParameter: snapshot_options
            preset:
              runtimeValue:
                constant: default
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: snapshot
  inputDefinitions:
    parameters:
      items:
        description: The whole current catalogue.
        parameterType: STRING
      refresh_options:
        defaultValue: {}
        description: The guard against a cut-off catalogue, and pruning.
        isOptional: true
        parameterType: STRUCT
      snapshot_options:
        defaultValue: {}
        description: Column names.
        isOptional: true
        parameterType: STRUCT
      store:
        description: Where releases are published.
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-refresh:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-snapshot:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
