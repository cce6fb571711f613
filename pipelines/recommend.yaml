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
#    snapshot_options: dict [Default: {}]
#    store: str
#    train_options: dict [Default: {}]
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
        items:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: Tells which items have ended.
          isOptional: true
        weights:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: 'A table of `item_id` and `weight`: each item''s mass.'
          isOptional: true
      parameters:
        base:
          description: Most children of a node, and most items in a leaf.
          isOptional: true
          parameterType: NUMBER_INTEGER
        constraint:
          description: 'The mass constraint: v1 repairs each split once, v2 alternates
            constrained assignment with mass-weighted centres.'
          isOptional: true
          parameterType: STRING
        iterations:
          description: Most passes of one k-means.
          isOptional: true
          parameterType: NUMBER_INTEGER
        leaf_size:
          description: Nodes branch at least enough to reach leaves of this mean size.
            0 leaves branching to silhouette and capacity alone.
          isOptional: true
          parameterType: NUMBER_INTEGER
        length:
          description: 'Tokens in a SID, the final rank included. Unset: from the
            catalogue''s size.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        patience:
          description: Stop adding children after this many without a better silhouette.
          isOptional: true
          parameterType: NUMBER_INTEGER
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        restarts:
          description: k-means starts for each number of children.
          isOptional: true
          parameterType: NUMBER_INTEGER
        rho:
          description: Least share of its parent's mass that a child gets.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        rounds:
          description: Rounds of v2 per split.
          isOptional: true
          parameterType: NUMBER_INTEGER
        sample:
          description: Items on which a large node chooses its branching.
          isOptional: true
          parameterType: NUMBER_INTEGER
        seed:
          description: Seed of the samples, the starts and the final ranks.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
        batch_size:
          description: Texts of like length encoded together.
          isOptional: true
          parameterType: NUMBER_INTEGER
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        device:
          description: Where to compute. auto takes a GPU when there is one.
          isOptional: true
          parameterType: STRING
        item_prefix:
          description: 'Put before each item''s text, such as `passage: `.'
          isOptional: true
          parameterType: STRING
        max_tokens:
          description: Tokens of a text that are read.
          isOptional: true
          parameterType: NUMBER_INTEGER
        model:
          description: A sentence-transformers model on the Hugging Face hub, or a
            local folder.
          isOptional: true
          parameterType: STRING
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        precision:
          description: auto takes bfloat16 where the hardware has it.
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        revision:
          description: The hub model's branch, tag or commit.
          isOptional: true
          parameterType: STRING
        vector_column:
          description: Take each item's vector from this column, and embed nothing.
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
        beam:
          description: 'Beam width. Unset: the model''s own.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        device:
          description: Where to compute. auto takes a GPU when there is one.
          isOptional: true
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
        sample:
          description: Most test examples; more are sampled.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
  comp-publish:
    executorLabel: exec-publish
    inputDefinitions:
      artifacts:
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
      parameters:
        store:
          description: 'The release store: a folder.'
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
      parameters:
        average:
          description: Decay per step of the averaged weights that are kept.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        batch_size:
          description: 'Events in a step. Unset: from the size of the log, up to 2,048.'
          isOptional: true
          parameterType: NUMBER_INTEGER
        beam:
          description: Prefixes kept at each level when decoding.
          isOptional: true
          parameterType: NUMBER_INTEGER
        cache:
          defaultValue: ''
          description: 'Where work is kept between runs. Empty: the user''s cache
            folder.'
          isOptional: true
          parameterType: STRING
        checkpoint_seconds:
          description: Time between checkpoints.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        content_dropout:
          description: Dropout on an item's content vector and words.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        device:
          description: Where to compute. auto takes a GPU when there is one.
          isOptional: true
          parameterType: STRING
        dropout:
          description: Dropout inside the encoder.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        epochs:
          description: Most passes over the training data.
          isOptional: true
          parameterType: NUMBER_INTEGER
        heads:
          description: Attention heads; must divide width.
          isOptional: true
          parameterType: NUMBER_INTEGER
        id_dropout:
          description: How often an item trains without its own id vector.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        input_dropout:
          description: Dropout on the encoder's inputs.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        layers:
          description: Layers of the encoder.
          isOptional: true
          parameterType: NUMBER_INTEGER
        learning_rate:
          description: AdamW's rate, after a short warm-up.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        max_history:
          description: Most recent items that are read.
          isOptional: true
          parameterType: NUMBER_INTEGER
        negatives:
          description: Random items added to each batch's own.
          isOptional: true
          parameterType: NUMBER_INTEGER
        options:
          description: Any of the options, by name.
          isOptional: true
          parameterType: STRUCT
        path_loss:
          description: Weight of the path loss beside the item loss.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        path_weight:
          description: Share of the path's log probability in an item's score.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        patience:
          description: Stop after this many validations without a better score.
          isOptional: true
          parameterType: NUMBER_INTEGER
        precision:
          description: auto takes bfloat16 where the hardware has it.
          isOptional: true
          parameterType: STRING
        preset:
          defaultValue: default
          description: '`default` or `paper`.'
          isOptional: true
          parameterType: STRING
        refit:
          description: The published model trains on, with the held-out events, for
            this share of the epochs that the evaluated one needed.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        seed:
          description: Seed of the weights, the batches and dropout.
          isOptional: true
          parameterType: NUMBER_INTEGER
        temperature:
          description: Divides the cosine in item scores.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        validation_sample:
          description: Validation events that early stopping looks at.
          isOptional: true
          parameterType: NUMBER_INTEGER
        weight_decay:
          description: AdamW's decay, on matrices only.
          isOptional: true
          parameterType: NUMBER_DOUBLE
        width:
          description: Size of item vectors and of the encoder's states.
          isOptional: true
          parameterType: NUMBER_INTEGER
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
        image: sidpath:0.1.0
    exec-embed:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - embed
        image: sidpath:0.1.0
    exec-evaluate:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        image: sidpath:0.1.0
    exec-gate:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - gate
        image: sidpath:0.1.0
    exec-publish:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - publish
        image: sidpath:0.1.0
    exec-report:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - report
        image: sidpath:0.1.0
    exec-snapshot:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - snapshot
        image: sidpath:0.1.0
    exec-train:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        image: sidpath:0.1.0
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              componentInputParameter: build_tree_options
            preset:
              componentInputParameter: preset
        taskInfo:
          name: build-tree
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
            store:
              componentInputParameter: store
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
        taskInfo:
          name: snapshot
      train:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train
        dependentTasks:
        - build-tree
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
          parameters:
            cache:
              componentInputParameter: cache
            options:
              componentInputParameter: train_options
            preset:
              componentInputParameter: preset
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
