# PIPELINE DEFINITION
# Name: snapshot
# Description: Read and check the tables, split the log, and count what was dropped.
# Inputs:
#    clicks_table: str [Default: '']
#    interactions_table: str [Default: '']
#    items_table: str
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
# Outputs:
#    events: system.Dataset
#    items: system.Dataset
#    weights: system.Dataset
components:
  comp-snapshot:
    executorLabel: exec-snapshot
    inputDefinitions:
      parameters:
        clicks_table:
          defaultValue: ''
          description: The log of queries and chosen items, for search.
          isOptional: true
          parameterType: STRING
        interactions_table:
          defaultValue: ''
          description: The log of users' events, for recommendation.
          isOptional: true
          parameterType: STRING
        items_table:
          description: 'The catalogue: a file, a folder of parts or a glob.'
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of columns, day_first, levels, split, holdout, seed. They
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
        events:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-snapshot:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - snapshot
        image: sidpath:0.1.0
pipelineInfo:
  name: snapshot
root:
  dag:
    outputs:
      artifacts:
        events:
          artifactSelectors:
          - outputArtifactKey: events
            producerSubtask: snapshot
        items:
          artifactSelectors:
          - outputArtifactKey: items
            producerSubtask: snapshot
        weights:
          artifactSelectors:
          - outputArtifactKey: weights
            producerSubtask: snapshot
    tasks:
      snapshot:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-snapshot
        inputs:
          parameters:
            clicks_table:
              componentInputParameter: clicks_table
            interactions_table:
              componentInputParameter: interactions_table
            items_table:
              componentInputParameter: items_table
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: snapshot
  inputDefinitions:
    parameters:
      clicks_table:
        defaultValue: ''
        description: The log of queries and chosen items, for search.
        isOptional: true
        parameterType: STRING
      interactions_table:
        defaultValue: ''
        description: The log of users' events, for recommendation.
        isOptional: true
        parameterType: STRING
      items_table:
        description: 'The catalogue: a file, a folder of parts or a glob.'
        parameterType: STRING
      options:
        defaultValue: {}
        description: Any of columns, day_first, levels, split, holdout, seed. They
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
      events:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      weights:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
