# PIPELINE DEFINITION
# Name: train-ugr
# Description: Train the towers, the quantizer and the decoder together, and fix each item's SID.
# Inputs:
#    cache: str [Default: '']
#    codebook: system.Artifact
#    embeddings: system.Dataset
#    events: system.Dataset
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
# Outputs:
#    final_model: system.Model
#    index: system.Artifact
#    model: system.Model
components:
  comp-train-ugr:
    executorLabel: exec-train-ugr
    inputDefinitions:
      artifacts:
        codebook:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: First codes, category tokens and reference vectors.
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
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked catalogue.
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
            weight_decay, average, processes, checkpoint_seconds, seed, facet_width,
            context_layers, decoder_width, decoder_layers, language, item_vectors,
            item_numbers, query_numbers, history, category_loss, generation_loss,
            codebook_loss, contrast_loss, distill_loss, temperature, code_scale, commitment,
            code_decay, sinkhorn, path_constraint, label_tokens, node_scores, beam,
            order, steering, word_weight, decode_precision, batch_size, epoch_steps,
            synthetic, negatives, generation_start, frozen, refit, reranker_share,
            validation_sample. They win over the preset.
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
        index:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-train-ugr:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train-ugr
        image: sidpath:0.1.0
pipelineInfo:
  name: train-ugr
root:
  dag:
    outputs:
      artifacts:
        final_model:
          artifactSelectors:
          - outputArtifactKey: final_model
            producerSubtask: train-ugr
        index:
          artifactSelectors:
          - outputArtifactKey: index
            producerSubtask: train-ugr
        model:
          artifactSelectors:
          - outputArtifactKey: model
            producerSubtask: train-ugr
    tasks:
      train-ugr:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-ugr
        inputs:
          artifacts:
            codebook:
              componentInputArtifact: codebook
            embeddings:
              componentInputArtifact: embeddings
            events:
              componentInputArtifact: events
            items:
              componentInputArtifact: items
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: train-ugr
  inputDefinitions:
    artifacts:
      codebook:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: First codes, category tokens and reference vectors.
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
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The checked catalogue.
    parameters:
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of device, precision, epochs, patience, learning_rate, weight_decay,
          average, processes, checkpoint_seconds, seed, facet_width, context_layers,
          decoder_width, decoder_layers, language, item_vectors, item_numbers, query_numbers,
          history, category_loss, generation_loss, codebook_loss, contrast_loss, distill_loss,
          temperature, code_scale, commitment, code_decay, sinkhorn, path_constraint,
          label_tokens, node_scores, beam, order, steering, word_weight, decode_precision,
          batch_size, epoch_steps, synthetic, negatives, generation_start, frozen,
          refit, reranker_share, validation_sample. They win over the preset.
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
      index:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
