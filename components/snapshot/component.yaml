# PIPELINE DEFINITION
# Name: snapshot
# Description: Read and check the tables, split the log, and count what was dropped.
# Inputs:
#    columns: dict
#    day_first: bool
#    holdout: float
#    interactions_table: str [Default: '']
#    items_table: str
#    options: dict
#    preset: str [Default: 'default']
#    seed: int
#    split: str
# Outputs:
#    events: system.Dataset
#    items: system.Dataset
#    weights: system.Dataset
components:
  comp-snapshot:
    executorLabel: exec-snapshot
    inputDefinitions:
      parameters:
        columns:
          description: 'Your name for each of our columns, such as `{item_id: sku}`.
            An empty name ignores an optional column.'
          isOptional: true
          parameterType: STRUCT
        day_first:
          description: 'Whether 01/02/2024 is 1 February. Unset: the column must show
            which.'
          isOptional: true
          parameterType: BOOLEAN
        holdout:
          description: Share for test, and again for validation, by time.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        interactions_table:
          defaultValue: ''
          description: The log of users' events, for recommendation.
          isOptional: true
          parameterType: STRING
        items_table:
          description: 'The catalogue: a file, a folder of parts or a glob.'
          parameterType: STRING
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        seed:
          description: Seed of the order of events with equal timestamps.
          isOptional: true
          parameterType: NUMBER_INTEGER
        split:
          description: Hold out each user's last two events, or the newest events
            of the whole log. A `split` column overrides this.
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
            columns:
              componentInputParameter: columns
            day_first:
              componentInputParameter: day_first
            holdout:
              componentInputParameter: holdout
            interactions_table:
              componentInputParameter: interactions_table
            items_table:
              componentInputParameter: items_table
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            seed:
              componentInputParameter: seed
            split:
              componentInputParameter: split
        taskInfo:
          name: snapshot
  inputDefinitions:
    parameters:
      columns:
        description: 'Your name for each of our columns, such as `{item_id: sku}`.
          An empty name ignores an optional column.'
        isOptional: true
        parameterType: STRUCT
      day_first:
        description: 'Whether 01/02/2024 is 1 February. Unset: the column must show
          which.'
        isOptional: true
        parameterType: BOOLEAN
      holdout:
        description: Share for test, and again for validation, by time.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      interactions_table:
        defaultValue: ''
        description: The log of users' events, for recommendation.
        isOptional: true
        parameterType: STRING
      items_table:
        description: 'The catalogue: a file, a folder of parts or a glob.'
        parameterType: STRING
      options:
        description: Any of the options, by name.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      seed:
        description: Seed of the order of events with equal timestamps.
        isOptional: true
        parameterType: NUMBER_INTEGER
      split:
        description: Hold out each user's last two events, or the newest events of
          the whole log. A `split` column overrides this.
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
