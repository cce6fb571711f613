# PIPELINE DEFINITION
# Name: embed
# Description: Give each item a unit vector, from its text or from a column of your own.
# Inputs:
#    batch_size: int
#    cache: str [Default: '']
#    device: str
#    item_prefix: str
#    items: system.Dataset
#    max_tokens: int
#    model: str
#    options: dict
#    precision: str
#    preset: str [Default: 'default']
#    revision: str
#    vector_column: str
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
        batch_size:
          description: Texts of like length encoded together.
          isOptional: true
          parameterType: NUMBER_INTEGER
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        device:
          description: Where to compute. auto takes a GPU when there is one.
          isOptional: true
          parameterType: STRING
        item_prefix:
          description: 'Put before each item''s text, such as `passage: `.'
          isOptional: true
          parameterType: STRING
        max_tokens:
          description: Tokens of a text that are read.
          isOptional: true
          parameterType: NUMBER_INTEGER
        model:
          description: A sentence-transformers model on the Hugging Face hub, or a
            local folder.
          isOptional: true
          parameterType: STRING
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        precision:
          description: auto takes bfloat16 where the hardware has it.
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        revision:
          description: The hub model's branch, tag or commit.
          isOptional: true
          parameterType: STRING
        vector_column:
          description: Take each item's vector from this column, and embed nothing.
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
            batch_size:
              componentInputParameter: batch_size
            cache:
              componentInputParameter: cache
            device:
              componentInputParameter: device
            item_prefix:
              componentInputParameter: item_prefix
            max_tokens:
              componentInputParameter: max_tokens
            model:
              componentInputParameter: model
            options:
              componentInputParameter: options
            precision:
              componentInputParameter: precision
            preset:
              componentInputParameter: preset
            revision:
              componentInputParameter: revision
            vector_column:
              componentInputParameter: vector_column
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
      batch_size:
        description: Texts of like length encoded together.
        isOptional: true
        parameterType: NUMBER_INTEGER
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      device:
        description: Where to compute. auto takes a GPU when there is one.
        isOptional: true
        parameterType: STRING
      item_prefix:
        description: 'Put before each item''s text, such as `passage: `.'
        isOptional: true
        parameterType: STRING
      max_tokens:
        description: Tokens of a text that are read.
        isOptional: true
        parameterType: NUMBER_INTEGER
      model:
        description: A sentence-transformers model on the Hugging Face hub, or a local
          folder.
        isOptional: true
        parameterType: STRING
      options:
        description: Any of the options, by name.
        isOptional: true
        parameterType: STRUCT
      precision:
        description: auto takes bfloat16 where the hardware has it.
        isOptional: true
        parameterType: STRING
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      revision:
        description: The hub model's branch, tag or commit.
        isOptional: true
        parameterType: STRING
      vector_column:
        description: Take each item's vector from this column, and embed nothing.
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
