# PIPELINE DEFINITION
# Name: taxonomy
# Description: Take the taxonomy from a file or from the items' categories, or induce one.
# Inputs:
#    cache: str [Default: '']
#    embeddings: system.Dataset
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    taxonomy_file: str [Default: '']
# Outputs:
#    taxonomy: system.Dataset
components:
  comp-taxonomy:
    executorLabel: exec-taxonomy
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
          description: Any of source, leaves, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        taxonomy_file:
          defaultValue: ''
          description: Lines such as `A > B > C`, or JSON or YAML.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        taxonomy:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-taxonomy:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - taxonomy
        image: sidpath:0.1.0
pipelineInfo:
  name: taxonomy
root:
  dag:
    outputs:
      artifacts:
        taxonomy:
          artifactSelectors:
          - outputArtifactKey: taxonomy
            producerSubtask: taxonomy
    tasks:
      taxonomy:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-taxonomy
        inputs:
          artifacts:
            embeddings:
              componentInputArtifact: embeddings
            items:
              componentInputArtifact: items
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            taxonomy_file:
              componentInputParameter: taxonomy_file
        taskInfo:
          name: taxonomy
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
        description: The checked catalogue.
    parameters:
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of source, leaves, seed. They win over the preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      taxonomy_file:
        defaultValue: ''
        description: Lines such as `A > B > C`, or JSON or YAML.
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      taxonomy:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
