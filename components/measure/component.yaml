# PIPELINE DEFINITION
# Name: measure
# Description: Add a tokenizer's build time, distortion, balance, collisions and recall to a comparison.
# Inputs:
#    earlier: system.Artifact
#    evaluation: system.Artifact
#    model: system.Model
#    tokenizer: system.Model
#    variant: str
#    weights: system.Dataset
# Outputs:
#    comparison: system.Artifact
#    report: system.HTML
#    summary: system.Markdown
components:
  comp-measure:
    executorLabel: exec-measure
    inputDefinitions:
      artifacts:
        earlier:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: A row for each tokenizer so far.
          isOptional: true
        evaluation:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: Metrics, samples and the score of each example.
          isOptional: true
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The model that has not seen the held-out data.
          isOptional: true
        tokenizer:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What gives items their SIDs, and `ids.parquet`.
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: 'A table of `item_id` and `weight`: each item''s mass.'
      parameters:
        variant:
          description: The name of its row.
          parameterType: STRING
    outputDefinitions:
      artifacts:
        comparison:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        report:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Markdown
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-measure:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        image: sidpath:0.1.0
pipelineInfo:
  name: measure
root:
  dag:
    outputs:
      artifacts:
        comparison:
          artifactSelectors:
          - outputArtifactKey: comparison
            producerSubtask: measure
        report:
          artifactSelectors:
          - outputArtifactKey: report
            producerSubtask: measure
        summary:
          artifactSelectors:
          - outputArtifactKey: summary
            producerSubtask: measure
    tasks:
      measure:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure
        inputs:
          artifacts:
            earlier:
              componentInputArtifact: earlier
            evaluation:
              componentInputArtifact: evaluation
            model:
              componentInputArtifact: model
            tokenizer:
              componentInputArtifact: tokenizer
            weights:
              componentInputArtifact: weights
          parameters:
            variant:
              componentInputParameter: variant
        taskInfo:
          name: measure
  inputDefinitions:
    artifacts:
      earlier:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: A row for each tokenizer so far.
        isOptional: true
      evaluation:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: Metrics, samples and the score of each example.
        isOptional: true
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The model that has not seen the held-out data.
        isOptional: true
      tokenizer:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What gives items their SIDs, and `ids.parquet`.
      weights:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: 'A table of `item_id` and `weight`: each item''s mass.'
    parameters:
      variant:
        description: The name of its row.
        parameterType: STRING
  outputDefinitions:
    artifacts:
      comparison:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      report:
        artifactType:
          schemaTitle: system.HTML
          schemaVersion: 0.0.1
      summary:
        artifactType:
          schemaTitle: system.Markdown
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
