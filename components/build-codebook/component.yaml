# PIPELINE DEFINITION
# Name: build-codebook
# Description: Start six codebooks from the taxonomy and the labels, with the vectors to distil from.
# Inputs:
#    cache: str [Default: '']
#    categories: system.Dataset
#    embeddings: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
# Outputs:
#    codebook: system.Artifact
components:
  comp-build-codebook:
    executorLabel: exec-build-codebook
    inputDefinitions:
      artifacts:
        categories:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Each item's path and labels, and `review.csv`.
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of codes, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        codebook:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-build-codebook:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-codebook
        image: sidpath:0.1.0
pipelineInfo:
  name: build-codebook
root:
  dag:
    outputs:
      artifacts:
        codebook:
          artifactSelectors:
          - outputArtifactKey: codebook
            producerSubtask: build-codebook
    tasks:
      build-codebook:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-codebook
        inputs:
          artifacts:
            categories:
              componentInputArtifact: categories
            embeddings:
              componentInputArtifact: embeddings
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: build-codebook
  inputDefinitions:
    artifacts:
      categories:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: Each item's path and labels, and `review.csv`.
      embeddings:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: A table of `item_id` and `vector`.
    parameters:
      cache:
        defaultValue: ''
        description: 'Where work is kept between runs. Empty: the user''s cache folder.'
        isOptional: true
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of codes, seed. They win over the preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      codebook:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
