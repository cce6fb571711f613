groups:
  - name: sidpath
    rules:
      - alert: SidpathReleaseStale
        expr: >-
          time() - max by (retriever)
          (sidpath_last_good_release_timestamp_seconds{stage="publish"}) > 36 * 3600
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.retriever }} has published no model for 36 hours."
      - alert: SidpathReleaseRefused
        expr: max by (retriever) (sidpath_release_refused) == 1
        labels: {severity: warning}
        annotations:
          summary: "The gate refused the last model of {{ $labels.retriever }}. See its report."
      - alert: SidpathRecallFalling
        expr: >-
          max by (retriever) (sidpath_recall_at_10)
          < 0.85 * max by (retriever) (max_over_time(sidpath_recall_at_10[14d]))
        labels: {severity: warning}
        annotations:
          summary: "Recall@10 of {{ $labels.retriever }} is 15% below its best of two weeks."
      - alert: SidpathCodebookCollapse
        expr: >-
          max by (retriever) (sidpath_codebook_items_per_sid) > 10
          or min by (retriever) (sidpath_codebook_least_use) < 0.25
        labels: {severity: warning}
        annotations:
          summary: "The items of {{ $labels.retriever }} crowd into few codes."
      - alert: SidpathStageFailing
        expr: min by (retriever, pipeline, stage) (sidpath_stage_success) == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.stage }} stage of {{ $labels.retriever }} keeps failing."
