# PIPELINE DEFINITION
# Name: current-tree
# Description: Fetch the current release's tree and model, unless a fresh tree is wanted.
# Inputs:
#    embeddings: system.Dataset
#    store: str
#    tree: str [Default: 'fresh']
# Outputs:
#    previous: system.Model
#    start: system.Model
components:
  comp-current-tree:
    executorLabel: exec-current-tree
    inputDefinitions:
      artifacts:
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
      parameters:
        store:
          description: 'The release store: a folder or a `gs://` prefix.'
          parameterType: STRING
        tree:
          defaultValue: fresh
          description: '`fresh`; `stable` to rebuild the previous tree; `keep` to
            move nothing.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        previous:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        start:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-current-tree:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - current-tree
        image: sidpath:0.1.0
pipelineInfo:
  name: current-tree
root:
  dag:
    outputs:
      artifacts:
        previous:
          artifactSelectors:
          - outputArtifactKey: previous
            producerSubtask: current-tree
        start:
          artifactSelectors:
          - outputArtifactKey: start
            producerSubtask: current-tree
    tasks:
      current-tree:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-current-tree
        inputs:
          artifacts:
            embeddings:
              componentInputArtifact: embeddings
          parameters:
            store:
              componentInputParameter: store
            tree:
              componentInputParameter: tree
        taskInfo:
          name: current-tree
  inputDefinitions:
    artifacts:
      embeddings:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: A table of `item_id` and `vector`.
    parameters:
      store:
        description: 'The release store: a folder or a `gs://` prefix.'
        parameterType: STRING
      tree:
        defaultValue: fresh
        description: '`fresh`; `stable` to rebuild the previous tree; `keep` to move
          nothing.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      previous:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
      start:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
