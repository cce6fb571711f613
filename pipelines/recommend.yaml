# PIPELINE DEFINITION
# Name: sidpath-recommend
# Description: From a catalogue and a log of users' events to a published recommender.
# Inputs:
#    build_tree_options: dict [Default: {}]
#    cache: str [Default: '']
#    embed_options: dict [Default: {}]
#    evaluate_options: dict [Default: {}]
#    gate_options: dict [Default: {}]
#    interactions: str
#    items: str
#    preset: str [Default: 'default']
#    publish_options: dict [Default: {}]
#    snapshot_options: dict [Default: {}]
#    store: str
#    train_options: dict [Default: {}]
#    tree: str [Default: 'fresh']
components:
  comp-build-tree:
    executorLabel: exec-build-tree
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
          description: For the `behaviour` option.
          isOptional: true
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Tells which items have ended.
          isOptional: true
        previous:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: An earlier tree, or an empty folder.
          isOptional: true
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: 'A table of `item_id` and `weight`: each item''s mass.'
          isOptional: true
      parameters:
        options:
          defaultValue: {}
          description: Any of device, method, length, base, leaf_size, branching,
            constraint, rho, solver, solver_seconds, rounds, restarts, patience, sample,
            iterations, behaviour, most_moved, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        tree:
          defaultValue: fresh
          description: '`fresh`; `stable` to rebuild the previous tree; `keep` to
            move nothing.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        index:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        tokenizer:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-current-tree:
    executorLabel: exec-current-tree
    inputDefinitions:
      artifacts:
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
      parameters:
        store:
          description: 'The release store: a folder or a `gs://` prefix.'
          parameterType: STRING
        tree:
          defaultValue: fresh
          description: '`fresh`; `stable` to rebuild the previous tree; `keep` to
            move nothing.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        previous:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        start:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-embed:
    executorLabel: exec-embed
    inputDefinitions:
      artifacts:
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A snapshot's catalogue, or any items table.
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of device, precision, model, revision, item_prefix, query_prefix,
            max_tokens, batch_size, vector_column. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        shard:
          defaultValue: ''
          description: 'A part of the work to put in the cache, such as `0/4`. Empty:
            all of it.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
  comp-publish:
    executorLabel: exec-publish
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
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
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
          description: The model to publish, which has learnt that data too.
        report:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
          description: The run's report, as one self-contained page.
        tokenizer:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What gives items their SIDs, and `ids.parquet`.
          isOptional: true
      parameters:
        options:
          defaultValue: {}
          description: Any of keep. They win over the preset.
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
  comp-train:
    executorLabel: exec-train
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
        start:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The current release's model to start from, or an empty folder.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of device, precision, epochs, patience, learning_rate,
            weight_decay, average, processes, checkpoint_seconds, seed, generator,
            width, layers, heads, head_width, hidden, initial_scale, max_history,
            dropout, input_dropout, content_dropout, id_dropout, temperature, negatives,
            path_loss, beam, novelty, decode_precision, batch_size, warm_start, validation_sample,
            refit. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        final_model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-build-tree:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-current-tree:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - current-tree
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-embed:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - embed
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '4'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 4.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '4'
          resourceMemoryRequest: 8Gi
    exec-evaluate:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-gate:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - gate
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-publish:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - publish
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-report:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - report
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-snapshot:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - snapshot
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '2'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 8.589934592
          resourceCpuRequest: '2'
          resourceMemoryRequest: 8Gi
    exec-train:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: recommend
        - name: SIDPATH_RETRIEVER
          value: sidpath
        - name: OMP_NUM_THREADS
          value: '4'
        image: sidpath:0.1.0
        resources:
          cpuRequest: 4.0
          memoryRequest: 17.179869184
          resourceCpuRequest: '4'
          resourceMemoryRequest: 16Gi
pipelineInfo:
  description: From a catalogue and a log of users' events to a published recommender.
  name: sidpath-recommend
root:
  dag:
    tasks:
      build-tree:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree
        dependentTasks:
        - current-tree
        - embed
        - snapshot
        inputs:
          artifacts:
            embeddings:
              taskOutputArtifact:
                outputArtifactKey: embeddings
                producerTask: embed
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            previous:
              taskOutputArtifact:
                outputArtifactKey: previous
                producerTask: current-tree
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              componentInputParameter: build_tree_options
            preset:
              componentInputParameter: preset
            tree:
              componentInputParameter: tree
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree
      current-tree:
        cachingOptions: {}
        componentRef:
          name: comp-current-tree
        dependentTasks:
        - embed
        inputs:
          artifacts:
            embeddings:
              taskOutputArtifact:
                outputArtifactKey: embeddings
                producerTask: embed
          parameters:
            store:
              componentInputParameter: store
            tree:
              componentInputParameter: tree
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: current-tree
      embed:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-embed
        dependentTasks:
        - snapshot
        inputs:
          artifacts:
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: embed_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: embed
      evaluate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate
        dependentTasks:
        - build-tree
        - snapshot
        - train
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train
          parameters:
            options:
              componentInputParameter: evaluate_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: evaluate
      gate:
        cachingOptions: {}
        componentRef:
          name: comp-gate
        dependentTasks:
        - evaluate
        - snapshot
        - train
        inputs:
          artifacts:
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train
          parameters:
            options:
              componentInputParameter: gate_options
            preset:
              componentInputParameter: preset
            store:
              componentInputParameter: store
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: gate
      publish:
        cachingOptions: {}
        componentRef:
          name: comp-publish
        dependentTasks:
        - build-tree
        - embed
        - evaluate
        - gate
        - report
        - snapshot
        - train
        inputs:
          artifacts:
            decision:
              taskOutputArtifact:
                outputArtifactKey: decision
                producerTask: gate
            embeddings:
              taskOutputArtifact:
                outputArtifactKey: embeddings
                producerTask: embed
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: final_model
                producerTask: train
            report:
              taskOutputArtifact:
                outputArtifactKey: report
                producerTask: report
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree
          parameters:
            options:
              componentInputParameter: publish_options
            preset:
              componentInputParameter: preset
            store:
              componentInputParameter: store
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: publish
      report:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-report
        dependentTasks:
        - build-tree
        - evaluate
        - gate
        - snapshot
        - train
        inputs:
          artifacts:
            decision:
              taskOutputArtifact:
                outputArtifactKey: decision
                producerTask: gate
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: report
      snapshot:
        cachingOptions: {}
        componentRef:
          name: comp-snapshot
        inputs:
          parameters:
            interactions_table:
              componentInputParameter: interactions
            items_table:
              componentInputParameter: items
            options:
              componentInputParameter: snapshot_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: snapshot
      train:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train
        dependentTasks:
        - build-tree
        - current-tree
        - embed
        - snapshot
        inputs:
          artifacts:
            embeddings:
              taskOutputArtifact:
                outputArtifactKey: embeddings
                producerTask: embed
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            start:
              taskOutputArtifact:
                outputArtifactKey: start
                producerTask: current-tree
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: train_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train
  inputDefinitions:
    parameters:
      build_tree_options:
        defaultValue: {}
        description: The shape of the tree.
        isOptional: true
        parameterType: STRUCT
      cache:
        defaultValue: ''
        description: Where embeddings and checkpoints are kept between runs.
        isOptional: true
        parameterType: STRING
      embed_options:
        defaultValue: {}
        description: The text encoder, or your own vectors.
        isOptional: true
        parameterType: STRUCT
      evaluate_options:
        defaultValue: {}
        description: The test sample and beam.
        isOptional: true
        parameterType: STRUCT
      gate_options:
        defaultValue: {}
        description: When a release is refused.
        isOptional: true
        parameterType: STRUCT
      interactions:
        description: The log, with user_id, item_id and timestamp.
        parameterType: STRING
      items:
        description: The catalogue, with item_id and title.
        parameterType: STRING
      preset:
        defaultValue: default
        description: default or paper.
        isOptional: true
        parameterType: STRING
      publish_options:
        defaultValue: {}
        description: Pruning.
        isOptional: true
        parameterType: STRUCT
      snapshot_options:
        defaultValue: {}
        description: Column names and the split.
        isOptional: true
        parameterType: STRUCT
      store:
        description: Where releases are published.
        parameterType: STRING
      train_options:
        defaultValue: {}
        description: The model and its training.
        isOptional: true
        parameterType: STRUCT
      tree:
        defaultValue: fresh
        description: fresh, stable (rebuild the current tree, keeping most SIDs) or
          keep.
        isOptional: true
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-build-tree:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-current-tree:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-embed:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-gate:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-publish:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-report:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-snapshot:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
