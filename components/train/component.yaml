# PIPELINE DEFINITION
# Name: train
# Description: Train the recommender to generate the SID of a user's next item.
# Inputs:
#    cache: str [Default: '']
#    embeddings: system.Dataset
#    events: system.Dataset
#    index: system.Artifact
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    start: system.Model
# Outputs:
#    final_model: system.Model
#    model: system.Model
components:
  comp-train:
    executorLabel: exec-train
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
        start:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The current release's model to start from, or an empty folder.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of device, precision, epochs, patience, learning_rate,
            weight_decay, average, processes, checkpoint_seconds, seed, generator,
            width, layers, heads, head_width, hidden, initial_scale, max_history,
            dropout, input_dropout, content_dropout, id_dropout, temperature, negatives,
            path_loss, beam, novelty, decode_precision, batch_size, warm_start, validation_sample,
            refit. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        final_model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-train:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        image: sidpath:0.1.0
pipelineInfo:
  name: train
root:
  dag:
    outputs:
      artifacts:
        final_model:
          artifactSelectors:
          - outputArtifactKey: final_model
            producerSubtask: train
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: train
    tasks:
      train:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train
        inputs:
          artifacts:
            embeddings:
              componentInputArtifact: embeddings
            events:
              componentInputArtifact: events
            index:
              componentInputArtifact: index
            items:
              componentInputArtifact: items
            start:
              componentInputArtifact: start
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: train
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
      start:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The current release's model to start from, or an empty folder.
        isOptional: true
    parameters:
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of device, precision, epochs, patience, learning_rate, weight_decay,
          average, processes, checkpoint_seconds, seed, generator, width, layers,
          heads, head_width, hidden, initial_scale, max_history, dropout, input_dropout,
          content_dropout, id_dropout, temperature, negatives, path_loss, beam, novelty,
          decode_precision, batch_size, warm_start, validation_sample, refit. They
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
      final_model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
