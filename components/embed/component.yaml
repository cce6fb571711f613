# PIPELINE DEFINITION
# Name: embed
# Description: Give each item a unit vector, from its text or from a column of your own.
# Inputs:
#    cache: str [Default: '']
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    shard: str [Default: '']
# Outputs:
#    embeddings: system.Dataset
components:
  comp-embed:
    executorLabel: exec-embed
    inputDefinitions:
      artifacts:
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A snapshot's catalogue, or any items table.
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of device, precision, model, revision, item_prefix, query_prefix,
            max_tokens, batch_size, vector_column. They win over the preset.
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
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-embed:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - embed
        image: sidpath:0.1.0
pipelineInfo:
  name: embed
root:
  dag:
    outputs:
      artifacts:
        embeddings:
          artifactSelectors:
          - outputArtifactKey: embeddings
            producerSubtask: embed
    tasks:
      embed:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-embed
        inputs:
          artifacts:
            items:
              componentInputArtifact: items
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
          name: embed
  inputDefinitions:
    artifacts:
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: A snapshot's catalogue, or any items table.
    parameters:
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of device, precision, model, revision, item_prefix, query_prefix,
          max_tokens, batch_size, vector_column. They win over the preset.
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
      embeddings:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
