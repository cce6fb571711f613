# PIPELINE DEFINITION
# Name: report
# Description: Write the run's report.
# Inputs:
#    categories: system.Dataset
#    decision: system.Artifact
#    evaluation: system.Artifact
#    events: system.Dataset
#    index: system.Artifact
#    items: system.Dataset
#    model: system.Model
#    tokenizer: system.Model
# Outputs:
#    report: system.HTML
#    summary: system.Markdown
components:
  comp-report:
    executorLabel: exec-report
    inputDefinitions:
      artifacts:
        categories:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Each item's path and labels, and `review.csv`.
          isOptional: true
        decision:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: Whether to publish, and why.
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
        tokenizer:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What gives items their SIDs, and `ids.parquet`.
          isOptional: true
    outputDefinitions:
      artifacts:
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
    exec-report:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - report
        image: sidpath:0.1.0
pipelineInfo:
  name: report
root:
  dag:
    outputs:
      artifacts:
        report:
          artifactSelectors:
          - outputArtifactKey: report
            producerSubtask: report
        summary:
          artifactSelectors:
          - outputArtifactKey: summary
            producerSubtask: report
    tasks:
      report:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-report
        inputs:
          artifacts:
            categories:
              componentInputArtifact: categories
            decision:
              componentInputArtifact: decision
            evaluation:
              componentInputArtifact: evaluation
            events:
              componentInputArtifact: events
            index:
              componentInputArtifact: index
            items:
              componentInputArtifact: items
            model:
              componentInputArtifact: model
            tokenizer:
              componentInputArtifact: tokenizer
        taskInfo:
          name: report
  inputDefinitions:
    artifacts:
      categories:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: Each item's path and labels, and `review.csv`.
        isOptional: true
      decision:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
        description: Whether to publish, and why.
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
      tokenizer:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: What gives items their SIDs, and `ids.parquet`.
        isOptional: true
  outputDefinitions:
    artifacts:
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
