# PIPELINE DEFINITION
# Name: gate
# Description: Refuse a model that is worse than popularity, or clearly worse than the current release.
# Inputs:
#    device: str
#    evaluation: system.Artifact
#    events: system.Dataset
#    force: bool
#    items: system.Dataset
#    least_examples: int
#    model: system.Model
#    options: dict
#    preset: str [Default: 'default']
#    store: str
#    tolerance: float
# Outputs:
#    decision: system.Artifact
components:
  comp-gate:
    executorLabel: exec-gate
    inputDefinitions:
      artifacts:
        evaluation:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: Metrics, samples and the score of each example.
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
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The model that has not seen the held-out data.
      parameters:
        device:
          description: Where to compute. auto takes a GPU when there is one.
          isOptional: true
          parameterType: STRING
        force:
          description: Publish even if a comparison fails.
          isOptional: true
          parameterType: BOOLEAN
        least_examples:
          description: With fewer examples than this, a comparison is not made.
          isOptional: true
          parameterType: NUMBER_INTEGER
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        store:
          description: 'The release store: a folder.'
          parameterType: STRING
        tolerance:
          description: Share of the current release's NDCG@10 that may be lost. A
            larger loss refuses the release if it is also beyond sampling error.
          isOptional: true
          parameterType: NUMBER_DOUBLE
    outputDefinitions:
      artifacts:
        decision:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-gate:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - gate
        image: sidpath:0.1.0
pipelineInfo:
  name: gate
root:
  dag:
    outputs:
      artifacts:
        decision:
          artifactSelectors:
          - outputArtifactKey: decision
            producerSubtask: gate
    tasks:
      gate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-gate
        inputs:
          artifacts:
            evaluation:
              componentInputArtifact: evaluation
            events:
              componentInputArtifact: events
            items:
              componentInputArtifact: items
            model:
              componentInputArtifact: model
          parameters:
            device:
              componentInputParameter: device
            force:
              componentInputParameter: force
            least_examples:
              componentInputParameter: least_examples
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            store:
              componentInputParameter: store
            tolerance:
              componentInputParameter: tolerance
        taskInfo:
          name: gate
  inputDefinitions:
    artifacts:
      evaluation:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: Metrics, samples and the score of each example.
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
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The model that has not seen the held-out data.
    parameters:
      device:
        description: Where to compute. auto takes a GPU when there is one.
        isOptional: true
        parameterType: STRING
      force:
        description: Publish even if a comparison fails.
        isOptional: true
        parameterType: BOOLEAN
      least_examples:
        description: With fewer examples than this, a comparison is not made.
        isOptional: true
        parameterType: NUMBER_INTEGER
      options:
        description: Any of the options, by name.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      store:
        description: 'The release store: a folder.'
        parameterType: STRING
      tolerance:
        description: Share of the current release's NDCG@10 that may be lost. A larger
          loss refuses the release if it is also beyond sampling error.
        isOptional: true
        parameterType: NUMBER_DOUBLE
  outputDefinitions:
    artifacts:
      decision:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
