# PIPELINE DEFINITION
# Name: evaluate
# Description: Measure recall and NDCG on the test data by beam search, beside baselines.
# Inputs:
#    events: system.Dataset
#    index: system.Artifact
#    items: system.Dataset
#    model: system.Model
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
# Outputs:
#    evaluation: system.Artifact
#    metrics: system.Metrics
components:
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        events:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked log, in order and split, with counts.
        index:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: The trie of the catalogue's SIDs.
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
          description: Any of device, sample, beam. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        evaluation:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-evaluate:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        image: sidpath:0.1.0
pipelineInfo:
  name: evaluate
root:
  dag:
    outputs:
      artifacts:
        evaluation:
          artifactSelectors:
          - outputArtifactKey: evaluation
            producerSubtask: evaluate
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: evaluate
    tasks:
      evaluate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate
        inputs:
          artifacts:
            events:
              componentInputArtifact: events
            index:
              componentInputArtifact: index
            items:
              componentInputArtifact: items
            model:
              componentInputArtifact: model
          parameters:
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: evaluate
  inputDefinitions:
    artifacts:
      events:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The checked log, in order and split, with counts.
      index:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: The trie of the catalogue's SIDs.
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
        description: Any of device, sample, beam. They win over the preset.
        isOptional: true
        parameterType: STRUCT
      preset:
        defaultValue: default
        description: '`default` or `paper`.'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      evaluation:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
