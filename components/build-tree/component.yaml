# PIPELINE DEFINITION
# Name: build-tree
# Description: Build the adaptive silhouette tree, and give each item a unique SID.
# Inputs:
#    embeddings: system.Dataset
#    events: system.Dataset
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    previous: system.Model
#    tree: str [Default: 'fresh']
#    weights: system.Dataset
# Outputs:
#    index: system.Artifact
#    tokenizer: system.Model
components:
  comp-build-tree:
    executorLabel: exec-build-tree
    inputDefinitions:
      artifacts:
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
        events:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: For the `behaviour` option.
          isOptional: true
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Tells which items have ended.
          isOptional: true
        previous:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: An earlier tree, or an empty folder.
          isOptional: true
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: 'A table of `item_id` and `weight`: each item''s mass.'
          isOptional: true
      parameters:
        options:
          defaultValue: {}
          description: Any of device, method, length, base, leaf_size, branching,
            constraint, rho, solver, solver_seconds, rounds, restarts, patience, sample,
            iterations, behaviour, most_moved, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        tree:
          defaultValue: fresh
          description: '`fresh`; `stable` to rebuild the previous tree; `keep` to
            move nothing.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        index:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        tokenizer:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-build-tree:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        image: sidpath:0.1.0
pipelineInfo:
  name: build-tree
root:
  dag:
    outputs:
      artifacts:
        index:
          artifactSelectors:
          - outputArtifactKey: index
            producerSubtask: build-tree
        tokenizer:
          artifactSelectors:
          - outputArtifactKey: tokenizer
            producerSubtask: build-tree
    tasks:
      build-tree:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree
        inputs:
          artifacts:
            embeddings:
              componentInputArtifact: embeddings
            events:
              componentInputArtifact: events
            items:
              componentInputArtifact: items
            previous:
              componentInputArtifact: previous
            weights:
              componentInputArtifact: weights
          parameters:
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            tree:
              componentInputParameter: tree
        taskInfo:
          name: build-tree
  inputDefinitions:
    artifacts:
      embeddings:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: A table of `item_id` and `vector`.
      events:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: For the `behaviour` option.
        isOptional: true
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: Tells which items have ended.
        isOptional: true
      previous:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: An earlier tree, or an empty folder.
        isOptional: true
      weights:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: 'A table of `item_id` and `weight`: each item''s mass.'
        isOptional: true
    parameters:
      options:
        defaultValue: {}
        description: Any of device, method, length, base, leaf_size, branching, constraint,
          rho, solver, solver_seconds, rounds, restarts, patience, sample, iterations,
          behaviour, most_moved, seed. They win over the preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      tree:
        defaultValue: fresh
        description: '`fresh`; `stable` to rebuild the previous tree; `keep` to move
          nothing.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      index:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      tokenizer:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
