# PIPELINE DEFINITION
# Name: refresh
# Description: Embed new and changed items, place them in the current release, and publish that.
# Inputs:
#    items: system.Dataset
#    options: dict [Default: {}]
#    preset: str [Default: 'default']
#    store: str
# Outputs:
#    release: system.Artifact
components:
  comp-refresh:
    executorLabel: exec-refresh
    inputDefinitions:
      artifacts:
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked catalogue.
      parameters:
        options:
          defaultValue: {}
          description: Any of keep, most_removed. They win over the preset.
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
        release:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-refresh:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - refresh
        image: sidpath:0.1.0
pipelineInfo:
  name: refresh
root:
  dag:
    outputs:
      artifacts:
        release:
          artifactSelectors:
          - outputArtifactKey: release
            producerSubtask: refresh
    tasks:
      refresh:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-refresh
        inputs:
          artifacts:
            items:
              componentInputArtifact: items
          parameters:
            options:
              componentInputParameter: options
            preset:
              componentInputParameter: preset
            store:
              componentInputParameter: store
        taskInfo:
          name: refresh
  inputDefinitions:
    artifacts:
      items:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The checked catalogue.
    parameters:
      options:
        defaultValue: {}
        description: Any of keep, most_removed. They win over the preset.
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
      release:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
