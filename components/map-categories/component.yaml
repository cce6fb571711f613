# PIPELINE DEFINITION
# Name: map-categories
# Description: Spread the labels, and map every item and query onto a path of the taxonomy.
# Inputs:
#    cache: str [Default: '']
#    embeddings: system.Dataset
#    events: system.Dataset
#    items: system.Dataset
#    labels: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    taxonomy: system.Dataset
# Outputs:
#    categories: system.Dataset
components:
  comp-map-categories:
    executorLabel: exec-map-categories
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
        labels:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the LLM wrote, and what that cost.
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
          description: Any of label_weight, spread, rounds, doubt. They win over the
            preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        categories:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-map-categories:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - map-categories
        image: sidpath:0.1.0
pipelineInfo:
  name: map-categories
root:
  dag:
    outputs:
      artifacts:
        categories:
          artifactSelectors:
          - outputArtifactKey: categories
            producerSubtask: map-categories
    tasks:
      map-categories:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-map-categories
        inputs:
          artifacts:
            embeddings:
              componentInputArtifact: embeddings
            events:
              componentInputArtifact: events
            items:
              componentInputArtifact: items
            labels:
              componentInputArtifact: labels
            taxonomy:
              componentInputArtifact: taxonomy
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: map-categories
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
      labels:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: What the LLM wrote, and what that cost.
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
        description: Any of label_weight, spread, rounds, doubt. They win over the
          preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      categories:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
