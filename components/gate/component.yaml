# PIPELINE DEFINITION
# Name: gate
# Description: Refuse a model that is worse than popularity, or clearly worse than the current release.
# Inputs:
#    evaluation: system.Artifact
#    events: system.Dataset
#    items: system.Dataset
#    model: system.Model
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    store: str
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
        options:
          defaultValue: {}
          description: Any of device, least_examples, tolerance, beat_bm25, most_crowding,
            force. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        store:
          description: 'The release store: a folder or a `gs://` prefix.'
          parameterType: STRING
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
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            store:
              componentInputParameter: store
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
      options:
        defaultValue: {}
        description: Any of device, least_examples, tolerance, beat_bm25, most_crowding,
          force. They win over the preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
      store:
        description: 'The release store: a folder or a `gs://` prefix.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      decision:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
