# PIPELINE DEFINITION
# Name: label
# Description: Have an LLM reason about items and queries, then give category, keywords and description.
# Inputs:
#    cache: str [Default: '']
#    embeddings: system.Dataset
#    events: system.Dataset
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    shard: str [Default: '']
#    taxonomy: system.Dataset
# Outputs:
#    labels: system.Dataset
components:
  comp-label:
    executorLabel: exec-label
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
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked catalogue.
        taxonomy:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: '`taxonomy.txt`, a path per line, to edit and feed back.'
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of device, precision, model, endpoint, api_key_variable,
            scope, item_budget, query_budget, item_prompt, query_prompt, candidates,
            concurrency, retries, timeout, most_failed, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        shard:
          defaultValue: ''
          description: 'A part of the work to put in the cache, such as `0/4`. Empty:
            all of it.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        labels:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-label:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - label
        image: sidpath:0.1.0
pipelineInfo:
  name: label
root:
  dag:
    outputs:
      artifacts:
        labels:
          artifactSelectors:
          - outputArtifactKey: labels
            producerSubtask: label
    tasks:
      label:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-label
        inputs:
          artifacts:
            embeddings:
              componentInputArtifact: embeddings
            events:
              componentInputArtifact: events
            items:
              componentInputArtifact: items
            taxonomy:
              componentInputArtifact: taxonomy
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            shard:
              componentInputParameter: shard
        taskInfo:
          name: label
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
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The checked catalogue.
      taxonomy:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: '`taxonomy.txt`, a path per line, to edit and feed back.'
    parameters:
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of device, precision, model, endpoint, api_key_variable,
          scope, item_budget, query_budget, item_prompt, query_prompt, candidates,
          concurrency, retries, timeout, most_failed, seed. They win over the preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      shard:
        defaultValue: ''
        description: 'A part of the work to put in the cache, such as `0/4`. Empty:
          all of it.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      labels:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
