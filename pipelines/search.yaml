# PIPELINE DEFINITION
# Name: sidpath-search
# Description: From a catalogue and a log of queries to a published search retriever.
# Inputs:
#    build_codebook_options: dict [Default: {}]
#    cache: str [Default: '']
#    clicks: str
#    embed_options: dict [Default: {}]
#    evaluate_options: dict [Default: {}]
#    gate_options: dict [Default: {}]
#    items: str
#    label_options: dict [Default: {}]
#    map_categories_options: dict [Default: {}]
#    preset: str [Default: 'default']
#    publish_options: dict [Default: {}]
#    snapshot_options: dict [Default: {}]
#    store: str
#    taxonomy: str [Default: '']
#    taxonomy_options: dict [Default: {}]
#    train_ugr_options: dict [Default: {}]
components:
  comp-build-codebook:
    executorLabel: exec-build-codebook
    inputDefinitions:
      artifacts:
        categories:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Each item's path and labels, and `review.csv`.
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of codes, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        codebook:
          artifactType:
            schemaTitle: system.Artifact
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
  comp-label:
    executorLabel: exec-label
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
          description: Any of device, precision, model, endpoint, api_key_variable,
            scope, item_budget, query_budget, item_prompt, query_prompt, candidates,
            concurrency, retries, timeout, most_failed, seed. They win over the preset.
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
        labels:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
  comp-taxonomy:
    executorLabel: exec-taxonomy
    inputDefinitions:
      artifacts:
        embeddings:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: A table of `item_id` and `vector`.
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The checked catalogue.
      parameters:
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        options:
          defaultValue: {}
          description: Any of source, leaves, seed. They win over the preset.
          isOptional: true
          parameterType: STRUCT
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        taxonomy_file:
          defaultValue: ''
          description: Lines such as `A > B > C`, or JSON or YAML.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        taxonomy:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-train-ugr:
    executorLabel: exec-train-ugr
    inputDefinitions:
      artifacts:
        codebook:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          description: First codes, category tokens and reference vectors.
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
            weight_decay, average, processes, checkpoint_seconds, seed, facet_width,
            context_layers, decoder_width, decoder_layers, language, item_vectors,
            item_numbers, query_numbers, history, category_loss, generation_loss,
            codebook_loss, contrast_loss, distill_loss, temperature, code_scale, commitment,
            code_decay, sinkhorn, path_constraint, label_tokens, node_scores, beam,
            order, steering, word_weight, decode_precision, batch_size, epoch_steps,
            synthetic, negatives, generation_start, frozen, refit, reranker_share,
            validation_sample. They win over the preset.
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
        index:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        model:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-build-codebook:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-codebook
        env:
        - name: SIDPATH_PIPELINE
          value: search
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
          value: search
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
          value: search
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
          value: search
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
    exec-label:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - label
        env:
        - name: SIDPATH_PIPELINE
          value: search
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
    exec-map-categories:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - map-categories
        env:
        - name: SIDPATH_PIPELINE
          value: search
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
          value: search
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
          value: search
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
          value: search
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
    exec-taxonomy:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - taxonomy
        env:
        - name: SIDPATH_PIPELINE
          value: search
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
    exec-train-ugr:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train-ugr
        env:
        - name: SIDPATH_PIPELINE
          value: search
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
  description: From a catalogue and a log of queries to a published search retriever.
  name: sidpath-search
root:
  dag:
    tasks:
      build-codebook:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-codebook
        dependentTasks:
        - embed
        - map-categories
        inputs:
          artifacts:
            categories:
              taskOutputArtifact:
                outputArtifactKey: categories
                producerTask: map-categories
            embeddings:
              taskOutputArtifact:
                outputArtifactKey: embeddings
                producerTask: embed
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: build_codebook_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-codebook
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
        - snapshot
        - train-ugr
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: train-ugr
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-ugr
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
        - train-ugr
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
                producerTask: train-ugr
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
      label:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-label
        dependentTasks:
        - embed
        - snapshot
        - taxonomy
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
            taxonomy:
              taskOutputArtifact:
                outputArtifactKey: taxonomy
                producerTask: taxonomy
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: label_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: label
      map-categories:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-map-categories
        dependentTasks:
        - embed
        - label
        - snapshot
        - taxonomy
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
            labels:
              taskOutputArtifact:
                outputArtifactKey: labels
                producerTask: label
            taxonomy:
              taskOutputArtifact:
                outputArtifactKey: taxonomy
                producerTask: taxonomy
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: map_categories_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: map-categories
      publish:
        cachingOptions: {}
        componentRef:
          name: comp-publish
        dependentTasks:
        - embed
        - evaluate
        - gate
        - map-categories
        - report
        - snapshot
        - train-ugr
        inputs:
          artifacts:
            categories:
              taskOutputArtifact:
                outputArtifactKey: categories
                producerTask: map-categories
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
                producerTask: train-ugr
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: final_model
                producerTask: train-ugr
            report:
              taskOutputArtifact:
                outputArtifactKey: report
                producerTask: report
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
        - evaluate
        - gate
        - map-categories
        - snapshot
        - train-ugr
        inputs:
          artifacts:
            categories:
              taskOutputArtifact:
                outputArtifactKey: categories
                producerTask: map-categories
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
                producerTask: train-ugr
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-ugr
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
            clicks_table:
              componentInputParameter: clicks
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
      taxonomy:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-taxonomy
        dependentTasks:
        - embed
        - snapshot
        inputs:
          artifacts:
            embeddings:
              taskOutputArtifact:
                outputArtifactKey: embeddings
                producerTask: embed
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: taxonomy_options
            preset:
              componentInputParameter: preset
            taxonomy_file:
              componentInputParameter: taxonomy
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: taxonomy
      train-ugr:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-ugr
        dependentTasks:
        - build-codebook
        - embed
        - snapshot
        inputs:
          artifacts:
            codebook:
              taskOutputArtifact:
                outputArtifactKey: codebook
                producerTask: build-codebook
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
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: train_ugr_options
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-ugr
  inputDefinitions:
    parameters:
      build_codebook_options:
        defaultValue: {}
        description: The number of codes.
        isOptional: true
        parameterType: STRUCT
      cache:
        defaultValue: ''
        description: Where embeddings, labels and checkpoints are kept between runs.
        isOptional: true
        parameterType: STRING
      clicks:
        description: The log, with query and item_id.
        parameterType: STRING
      embed_options:
        defaultValue: {}
        description: The text encoder.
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
      items:
        description: The catalogue, with item_id and title.
        parameterType: STRING
      label_options:
        defaultValue: {}
        description: The LLM, its prompts and its budget.
        isOptional: true
        parameterType: STRUCT
      map_categories_options:
        defaultValue: {}
        description: How labels become paths.
        isOptional: true
        parameterType: STRUCT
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
        description: Column names, engagement levels and the split.
        isOptional: true
        parameterType: STRUCT
      store:
        description: Where releases are published.
        parameterType: STRING
      taxonomy:
        defaultValue: ''
        description: 'A taxonomy file. Empty: the items'' categories, or an induced
          one.'
        isOptional: true
        parameterType: STRING
      taxonomy_options:
        defaultValue: {}
        description: How a taxonomy is induced.
        isOptional: true
        parameterType: STRUCT
      train_ugr_options:
        defaultValue: {}
        description: The model and its training.
        isOptional: true
        parameterType: STRUCT
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-build-codebook:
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
        exec-label:
          secretAsEnv:
          - keyToEnv:
            - envVar: SIDPATH_LLM_API_KEY
              secretKey: api-key
            optional: true
            secretName: sidpath-llm
            secretNameParameter:
              runtimeValue:
                constant: sidpath-llm
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-map-categories:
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
        exec-taxonomy:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-ugr:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
