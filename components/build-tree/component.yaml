# PIPELINE DEFINITION
# Name: build-tree
# Description: Build the adaptive silhouette tree, and give each item a unique SID.
# Inputs:
#    base: int
#    constraint: str
#    embeddings: system.Dataset
#    items: system.Dataset
#    iterations: int
#    leaf_size: int
#    length: int
#    options: dict
#    patience: int
#    preset: str [Default: 'default']
#    restarts: int
#    rho: float
#    rounds: int
#    sample: int
#    seed: int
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
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Tells which items have ended.
          isOptional: true
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: 'A table of `item_id` and `weight`: each item''s mass.'
          isOptional: true
      parameters:
        base:
          description: Most children of a node, and most items in a leaf.
          isOptional: true
          parameterType: NUMBER_INTEGER
        constraint:
          description: 'The mass constraint: v1 repairs each split once, v2 alternates
            constrained assignment with mass-weighted centres.'
          isOptional: true
          parameterType: STRING
        iterations:
          description: Most passes of one k-means.
          isOptional: true
          parameterType: NUMBER_INTEGER
        leaf_size:
          description: Nodes branch at least enough to reach leaves of this mean size.
            0 leaves branching to silhouette and capacity alone.
          isOptional: true
          parameterType: NUMBER_INTEGER
        length:
          description: 'Tokens in a SID, the final rank included. Unset: from the
            catalogue''s size.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        patience:
          description: Stop adding children after this many without a better silhouette.
          isOptional: true
          parameterType: NUMBER_INTEGER
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        restarts:
          description: k-means starts for each number of children.
          isOptional: true
          parameterType: NUMBER_INTEGER
        rho:
          description: Least share of its parent's mass that a child gets.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        rounds:
          description: Rounds of v2 per split.
          isOptional: true
          parameterType: NUMBER_INTEGER
        sample:
          description: Items on which a large node chooses its branching.
          isOptional: true
          parameterType: NUMBER_INTEGER
        seed:
          description: Seed of the samples, the starts and the final ranks.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
            items:
              componentInputArtifact: items
            weights:
              componentInputArtifact: weights
          parameters:
            base:
              componentInputParameter: base
            constraint:
              componentInputParameter: constraint
            iterations:
              componentInputParameter: iterations
            leaf_size:
              componentInputParameter: leaf_size
            length:
              componentInputParameter: length
            options:
              componentInputParameter: options
            patience:
              componentInputParameter: patience
            preset:
              componentInputParameter: preset
            restarts:
              componentInputParameter: restarts
            rho:
              componentInputParameter: rho
            rounds:
              componentInputParameter: rounds
            sample:
              componentInputParameter: sample
            seed:
              componentInputParameter: seed
        taskInfo:
          name: build-tree
  inputDefinitions:
    artifacts:
      embeddings:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: A table of `item_id` and `vector`.
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: Tells which items have ended.
        isOptional: true
      weights:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: 'A table of `item_id` and `weight`: each item''s mass.'
        isOptional: true
    parameters:
      base:
        description: Most children of a node, and most items in a leaf.
        isOptional: true
        parameterType: NUMBER_INTEGER
      constraint:
        description: 'The mass constraint: v1 repairs each split once, v2 alternates
          constrained assignment with mass-weighted centres.'
        isOptional: true
        parameterType: STRING
      iterations:
        description: Most passes of one k-means.
        isOptional: true
        parameterType: NUMBER_INTEGER
      leaf_size:
        description: Nodes branch at least enough to reach leaves of this mean size.
          0 leaves branching to silhouette and capacity alone.
        isOptional: true
        parameterType: NUMBER_INTEGER
      length:
        description: 'Tokens in a SID, the final rank included. Unset: from the catalogue''s
          size.'
        isOptional: true
        parameterType: NUMBER_INTEGER
      options:
        description: Any of the options, by name.
        isOptional: true
        parameterType: STRUCT
      patience:
        description: Stop adding children after this many without a better silhouette.
        isOptional: true
        parameterType: NUMBER_INTEGER
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      restarts:
        description: k-means starts for each number of children.
        isOptional: true
        parameterType: NUMBER_INTEGER
      rho:
        description: Least share of its parent's mass that a child gets.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      rounds:
        description: Rounds of v2 per split.
        isOptional: true
        parameterType: NUMBER_INTEGER
      sample:
        description: Items on which a large node chooses its branching.
        isOptional: true
        parameterType: NUMBER_INTEGER
      seed:
        description: Seed of the samples, the starts and the final ranks.
        isOptional: true
        parameterType: NUMBER_INTEGER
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
