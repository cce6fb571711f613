# PIPELINE DEFINITION
# Name: publish
# Description: Copy the release into the store and make it current, unless the gate refused it.
# Inputs:
#    categories: system.Dataset
#    decision: system.Artifact
#    embeddings: system.Dataset
#    evaluation: system.Artifact
#    events: system.Dataset
#    index: system.Artifact
#    items: system.Dataset
#    model: system.Model
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    report: system.HTML
#    store: str
#    tokenizer: system.Model
# Outputs:
#    release: system.Artifact
components:
  comp-publish:
    executorLabel: exec-publish
    inputDefinitions:
      artifacts:
        categories:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Each item's path and labels, and `review.csv`.
          isOptional: true
        decision:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: Whether to publish, and why.
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
        evaluation:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: Metrics, samples and the score of each example.
        events:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked log, in order and split, with counts.
        index:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: The trie of the catalogue's SIDs.
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked catalogue.
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The model to publish, which has learnt that data too.
        report:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
          description: The run's report, as one self-contained page.
        tokenizer:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What gives items their SIDs, and `ids.parquet`.
          isOptional: true
      parameters:
        options:
          defaultValue: {}
          description: Any of keep. They win over the preset.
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
deploymentSpec:
  executors:
    exec-publish:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - publish
        image: sidpath:0.1.0
pipelineInfo:
  name: publish
root:
  dag:
    outputs:
      artifacts:
        release:
          artifactSelectors:
          - outputArtifactKey: release
            producerSubtask: publish
    tasks:
      publish:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-publish
        inputs:
          artifacts:
            categories:
              componentInputArtifact: categories
            decision:
              componentInputArtifact: decision
            embeddings:
              componentInputArtifact: embeddings
            evaluation:
              componentInputArtifact: evaluation
            events:
              componentInputArtifact: events
            index:
              componentInputArtifact: index
            items:
              componentInputArtifact: items
            model:
              componentInputArtifact: model
            report:
              componentInputArtifact: report
            tokenizer:
              componentInputArtifact: tokenizer
          parameters:
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            store:
              componentInputParameter: store
        taskInfo:
          name: publish
  inputDefinitions:
    artifacts:
      categories:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: Each item's path and labels, and `review.csv`.
        isOptional: true
      decision:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: Whether to publish, and why.
      embeddings:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: A table of `item_id` and `vector`.
      evaluation:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: Metrics, samples and the score of each example.
      events:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The checked log, in order and split, with counts.
      index:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: The trie of the catalogue's SIDs.
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The checked catalogue.
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The model to publish, which has learnt that data too.
      report:
        artifactType:
          schemaTitle: system.HTML
          schemaVersion: 0.0.1
        description: The run's report, as one self-contained page.
      tokenizer:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What gives items their SIDs, and `ids.parquet`.
        isOptional: true
    parameters:
      options:
        defaultValue: {}
        description: Any of keep. They win over the preset.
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
