# PIPELINE DEFINITION
# Name: sidpath-sweep
# Description: Several tokenizers on one catalogue, side by side. Nothing is published.
# Inputs:
#    cache: str [Default: '']
#    embed_options: dict [Default: {}]
#    evaluate_options: dict [Default: {}]
#    interactions: str [Default: '']
#    items: str
#    preset: str [Default: 'default']
#    snapshot_options: dict [Default: {}]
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
  comp-build-tree-2:
    executorLabel: exec-build-tree-2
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
  comp-build-tree-3:
    executorLabel: exec-build-tree-3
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
  comp-build-tree-4:
    executorLabel: exec-build-tree-4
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
  comp-build-tree-5:
    executorLabel: exec-build-tree-5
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
  comp-build-tree-6:
    executorLabel: exec-build-tree-6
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
  comp-build-tree-7:
    executorLabel: exec-build-tree-7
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
  comp-build-tree-8:
    executorLabel: exec-build-tree-8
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
  comp-build-tree-9:
    executorLabel: exec-build-tree-9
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
  comp-evaluate-2:
    executorLabel: exec-evaluate-2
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
  comp-evaluate-3:
    executorLabel: exec-evaluate-3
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
  comp-evaluate-4:
    executorLabel: exec-evaluate-4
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
  comp-evaluate-5:
    executorLabel: exec-evaluate-5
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
  comp-evaluate-6:
    executorLabel: exec-evaluate-6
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
  comp-evaluate-7:
    executorLabel: exec-evaluate-7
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
  comp-evaluate-8:
    executorLabel: exec-evaluate-8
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
  comp-evaluate-9:
    executorLabel: exec-evaluate-9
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
  comp-measure-2:
    executorLabel: exec-measure-2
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
  comp-measure-3:
    executorLabel: exec-measure-3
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
  comp-measure-4:
    executorLabel: exec-measure-4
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
  comp-measure-5:
    executorLabel: exec-measure-5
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
  comp-measure-6:
    executorLabel: exec-measure-6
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
  comp-measure-7:
    executorLabel: exec-measure-7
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
  comp-measure-8:
    executorLabel: exec-measure-8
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
  comp-measure-9:
    executorLabel: exec-measure-9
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
  comp-train-2:
    executorLabel: exec-train-2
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
  comp-train-3:
    executorLabel: exec-train-3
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
  comp-train-4:
    executorLabel: exec-train-4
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
  comp-train-5:
    executorLabel: exec-train-5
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
  comp-train-6:
    executorLabel: exec-train-6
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
  comp-train-7:
    executorLabel: exec-train-7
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
  comp-train-8:
    executorLabel: exec-train-8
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
  comp-train-9:
    executorLabel: exec-train-9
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
          value: sweep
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
    exec-build-tree-2:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-3:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-4:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-5:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-6:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-7:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-8:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-build-tree-9:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - build-tree
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
          value: sweep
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
          value: sweep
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
    exec-evaluate-2:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-3:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-4:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-5:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-6:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-7:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-8:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-evaluate-9:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - evaluate
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-2:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-3:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-4:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-5:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-6:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-7:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-8:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-measure-9:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - measure
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
          value: sweep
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
          value: sweep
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
    exec-train-2:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-3:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-4:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-5:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-6:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-7:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-8:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
    exec-train-9:
      container:
        args:
        - '{{$}}'
        command:
        - sidpath
        - stage
        - train
        env:
        - name: SIDPATH_PIPELINE
          value: sweep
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
  description: Several tokenizers on one catalogue, side by side. Nothing is published.
  name: sidpath-sweep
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
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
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
              runtimeValue:
                constant:
                  length: 3.0
                  rho: 0.001
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree
      build-tree-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-2
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 3.0
                  rho: 0.02
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-2
      build-tree-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-3
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 3.0
                  rho: 0.05
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-3
      build-tree-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-4
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 4.0
                  rho: 0.001
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-4
      build-tree-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-5
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 4.0
                  rho: 0.02
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-5
      build-tree-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-6
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 4.0
                  rho: 0.05
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-6
      build-tree-7:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-7
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 5.0
                  rho: 0.001
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-7
      build-tree-8:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-8
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 5.0
                  rho: 0.02
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-8
      build-tree-9:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-build-tree-9
        dependentTasks:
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
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            options:
              runtimeValue:
                constant:
                  length: 5.0
                  rho: 0.05
            preset:
              componentInputParameter: preset
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: build-tree-9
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
      evaluate-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-2
        dependentTasks:
        - build-tree-2
        - snapshot
        - train-2
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-2
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-2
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
          name: evaluate-2
      evaluate-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-3
        dependentTasks:
        - build-tree-3
        - snapshot
        - train-3
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-3
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-3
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
          name: evaluate-3
      evaluate-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-4
        dependentTasks:
        - build-tree-4
        - snapshot
        - train-4
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-4
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-4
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
          name: evaluate-4
      evaluate-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-5
        dependentTasks:
        - build-tree-5
        - snapshot
        - train-5
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-5
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-5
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
          name: evaluate-5
      evaluate-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-6
        dependentTasks:
        - build-tree-6
        - snapshot
        - train-6
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-6
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-6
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
          name: evaluate-6
      evaluate-7:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-7
        dependentTasks:
        - build-tree-7
        - snapshot
        - train-7
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-7
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-7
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
          name: evaluate-7
      evaluate-8:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-8
        dependentTasks:
        - build-tree-8
        - snapshot
        - train-8
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-8
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-8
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
          name: evaluate-8
      evaluate-9:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate-9
        dependentTasks:
        - build-tree-9
        - snapshot
        - train-9
        inputs:
          artifacts:
            events:
              taskOutputArtifact:
                outputArtifactKey: events
                producerTask: snapshot
            index:
              taskOutputArtifact:
                outputArtifactKey: index
                producerTask: build-tree-9
            items:
              taskOutputArtifact:
                outputArtifactKey: items
                producerTask: snapshot
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-9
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
          name: evaluate-9
      measure:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure
        dependentTasks:
        - build-tree
        - evaluate
        - snapshot
        - train
        inputs:
          artifacts:
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.001, length 3
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure
      measure-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-2
        dependentTasks:
        - build-tree-2
        - evaluate-2
        - measure
        - snapshot
        - train-2
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-2
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-2
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-2
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.02, length 3
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-2
      measure-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-3
        dependentTasks:
        - build-tree-3
        - evaluate-3
        - measure-2
        - snapshot
        - train-3
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-2
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-3
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-3
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-3
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.05, length 3
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-3
      measure-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-4
        dependentTasks:
        - build-tree-4
        - evaluate-4
        - measure-3
        - snapshot
        - train-4
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-3
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-4
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-4
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-4
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.001, length 4
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-4
      measure-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-5
        dependentTasks:
        - build-tree-5
        - evaluate-5
        - measure-4
        - snapshot
        - train-5
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-4
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-5
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-5
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-5
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.02, length 4
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-5
      measure-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-6
        dependentTasks:
        - build-tree-6
        - evaluate-6
        - measure-5
        - snapshot
        - train-6
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-5
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-6
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-6
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-6
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.05, length 4
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-6
      measure-7:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-7
        dependentTasks:
        - build-tree-7
        - evaluate-7
        - measure-6
        - snapshot
        - train-7
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-6
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-7
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-7
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-7
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.001, length 5
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-7
      measure-8:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-8
        dependentTasks:
        - build-tree-8
        - evaluate-8
        - measure-7
        - snapshot
        - train-8
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-7
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-8
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-8
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-8
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.02, length 5
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-8
      measure-9:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-measure-9
        dependentTasks:
        - build-tree-9
        - evaluate-9
        - measure-8
        - snapshot
        - train-9
        inputs:
          artifacts:
            earlier:
              taskOutputArtifact:
                outputArtifactKey: comparison
                producerTask: measure-8
            evaluation:
              taskOutputArtifact:
                outputArtifactKey: evaluation
                producerTask: evaluate-9
            model:
              taskOutputArtifact:
                outputArtifactKey: model
                producerTask: train-9
            tokenizer:
              taskOutputArtifact:
                outputArtifactKey: tokenizer
                producerTask: build-tree-9
            weights:
              taskOutputArtifact:
                outputArtifactKey: weights
                producerTask: snapshot
          parameters:
            variant:
              runtimeValue:
                constant: rho 0.05, length 5
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: measure-9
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train
      train-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-2
        dependentTasks:
        - build-tree-2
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
                producerTask: build-tree-2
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-2
      train-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-3
        dependentTasks:
        - build-tree-3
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
                producerTask: build-tree-3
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-3
      train-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-4
        dependentTasks:
        - build-tree-4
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
                producerTask: build-tree-4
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-4
      train-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-5
        dependentTasks:
        - build-tree-5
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
                producerTask: build-tree-5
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-5
      train-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-6
        dependentTasks:
        - build-tree-6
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
                producerTask: build-tree-6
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-6
      train-7:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-7
        dependentTasks:
        - build-tree-7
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
                producerTask: build-tree-7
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-7
      train-8:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-8
        dependentTasks:
        - build-tree-8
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
                producerTask: build-tree-8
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-8
      train-9:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-9
        dependentTasks:
        - build-tree-9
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
                producerTask: build-tree-9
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
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 3600s
          maxRetryCount: 5
        taskInfo:
          name: train-9
  inputDefinitions:
    parameters:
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
      interactions:
        defaultValue: ''
        description: The log, which gives items their mass and is needed for recall.
        isOptional: true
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
      train_options:
        defaultValue: {}
        description: The generator that every variant trains, if recall is measured.
        isOptional: true
        parameterType: STRUCT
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
        exec-build-tree-2:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-3:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-4:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-5:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-6:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-7:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-8:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-build-tree-9:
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
        exec-evaluate-2:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-3:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-4:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-5:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-6:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-7:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-8:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-evaluate-9:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-2:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-3:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-4:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-5:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-6:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-7:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-8:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-measure-9:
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
        exec-train-2:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-3:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-4:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-5:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-6:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-7:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-8:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
        exec-train-9:
          securityContext:
            runAsNonRoot: true
            runAsUser: '65532'
