# PIPELINE DEFINITION
# Name: train
# Description: Train the recommender to generate the SID of a user's next item.
# Inputs:
#    average: float
#    batch_size: int
#    beam: int
#    cache: str [Default: '']
#    checkpoint_seconds: float
#    content_dropout: float
#    device: str
#    dropout: float
#    embeddings: system.Dataset
#    epochs: int
#    events: system.Dataset
#    heads: int
#    id_dropout: float
#    index: system.Artifact
#    input_dropout: float
#    items: system.Dataset
#    layers: int
#    learning_rate: float
#    max_history: int
#    negatives: int
#    options: dict
#    path_loss: float
#    path_weight: float
#    patience: int
#    precision: str
#    preset: str [Default: 'default']
#    refit: float
#    seed: int
#    temperature: float
#    validation_sample: int
#    weight_decay: float
#    width: int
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
      parameters:
        average:
          description: Decay per step of the averaged weights that are kept.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        batch_size:
          description: 'Events in a step. Unset: from the size of the log, up to 2,048.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        beam:
          description: Prefixes kept at each level when decoding.
          isOptional: true
          parameterType: NUMBER_INTEGER
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        checkpoint_seconds:
          description: Time between checkpoints.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        content_dropout:
          description: Dropout on an item's content vector and words.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        device:
          description: Where to compute. auto takes a GPU when there is one.
          isOptional: true
          parameterType: STRING
        dropout:
          description: Dropout inside the encoder.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        epochs:
          description: Most passes over the training data.
          isOptional: true
          parameterType: NUMBER_INTEGER
        heads:
          description: Attention heads; must divide width.
          isOptional: true
          parameterType: NUMBER_INTEGER
        id_dropout:
          description: How often an item trains without its own id vector.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        input_dropout:
          description: Dropout on the encoder's inputs.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        layers:
          description: Layers of the encoder.
          isOptional: true
          parameterType: NUMBER_INTEGER
        learning_rate:
          description: AdamW's rate, after a short warm-up.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        max_history:
          description: Most recent items that are read.
          isOptional: true
          parameterType: NUMBER_INTEGER
        negatives:
          description: Random items added to each batch's own.
          isOptional: true
          parameterType: NUMBER_INTEGER
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        path_loss:
          description: Weight of the path loss beside the item loss.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        path_weight:
          description: Share of the path's log probability in an item's score.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        patience:
          description: Stop after this many validations without a better score.
          isOptional: true
          parameterType: NUMBER_INTEGER
        precision:
          description: auto takes bfloat16 where the hardware has it.
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        refit:
          description: The published model trains on, with the held-out events, for
            this share of the epochs that the evaluated one needed.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        seed:
          description: Seed of the weights, the batches and dropout.
          isOptional: true
          parameterType: NUMBER_INTEGER
        temperature:
          description: Divides the cosine in item scores.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        validation_sample:
          description: Validation events that early stopping looks at.
          isOptional: true
          parameterType: NUMBER_INTEGER
        weight_decay:
          description: AdamW's decay, on matrices only.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        width:
          description: Size of item vectors and of the encoder's states.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
          parameters:
            average:
              componentInputParameter: average
            batch_size:
              componentInputParameter: batch_size
            beam:
              componentInputParameter: beam
            cache:
              componentInputParameter: cache
            checkpoint_seconds:
              componentInputParameter: checkpoint_seconds
            content_dropout:
              componentInputParameter: content_dropout
            device:
              componentInputParameter: device
            dropout:
              componentInputParameter: dropout
            epochs:
              componentInputParameter: epochs
            heads:
              componentInputParameter: heads
            id_dropout:
              componentInputParameter: id_dropout
            input_dropout:
              componentInputParameter: input_dropout
            layers:
              componentInputParameter: layers
            learning_rate:
              componentInputParameter: learning_rate
            max_history:
              componentInputParameter: max_history
            negatives:
              componentInputParameter: negatives
            options:
              componentInputParameter: options
            path_loss:
              componentInputParameter: path_loss
            path_weight:
              componentInputParameter: path_weight
            patience:
              componentInputParameter: patience
            precision:
              componentInputParameter: precision
            preset:
              componentInputParameter: preset
            refit:
              componentInputParameter: refit
            seed:
              componentInputParameter: seed
            temperature:
              componentInputParameter: temperature
            validation_sample:
              componentInputParameter: validation_sample
            weight_decay:
              componentInputParameter: weight_decay
            width:
              componentInputParameter: width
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
    parameters:
      average:
        description: Decay per step of the averaged weights that are kept.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      batch_size:
        description: 'Events in a step. Unset: from the size of the log, up to 2,048.'
        isOptional: true
        parameterType: NUMBER_INTEGER
      beam:
        description: Prefixes kept at each level when decoding.
        isOptional: true
        parameterType: NUMBER_INTEGER
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      checkpoint_seconds:
        description: Time between checkpoints.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      content_dropout:
        description: Dropout on an item's content vector and words.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      device:
        description: Where to compute. auto takes a GPU when there is one.
        isOptional: true
        parameterType: STRING
      dropout:
        description: Dropout inside the encoder.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      epochs:
        description: Most passes over the training data.
        isOptional: true
        parameterType: NUMBER_INTEGER
      heads:
        description: Attention heads; must divide width.
        isOptional: true
        parameterType: NUMBER_INTEGER
      id_dropout:
        description: How often an item trains without its own id vector.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      input_dropout:
        description: Dropout on the encoder's inputs.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      layers:
        description: Layers of the encoder.
        isOptional: true
        parameterType: NUMBER_INTEGER
      learning_rate:
        description: AdamW's rate, after a short warm-up.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      max_history:
        description: Most recent items that are read.
        isOptional: true
        parameterType: NUMBER_INTEGER
      negatives:
        description: Random items added to each batch's own.
        isOptional: true
        parameterType: NUMBER_INTEGER
      options:
        description: Any of the options, by name.
        isOptional: true
        parameterType: STRUCT
      path_loss:
        description: Weight of the path loss beside the item loss.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      path_weight:
        description: Share of the path's log probability in an item's score.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      patience:
        description: Stop after this many validations without a better score.
        isOptional: true
        parameterType: NUMBER_INTEGER
      precision:
        description: auto takes bfloat16 where the hardware has it.
        isOptional: true
        parameterType: STRING
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      refit:
        description: The published model trains on, with the held-out events, for
          this share of the epochs that the evaluated one needed.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      seed:
        description: Seed of the weights, the batches and dropout.
        isOptional: true
        parameterType: NUMBER_INTEGER
      temperature:
        description: Divides the cosine in item scores.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      validation_sample:
        description: Validation events that early stopping looks at.
        isOptional: true
        parameterType: NUMBER_INTEGER
      weight_decay:
        description: AdamW's decay, on matrices only.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      width:
        description: Size of item vectors and of the encoder's states.
        isOptional: true
        parameterType: NUMBER_INTEGER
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
