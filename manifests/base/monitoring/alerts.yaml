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
      - alert: SidpathServerErrors
        expr: >-
          sum by (retriever) (rate(sidpath_serve_requests_total{status=~"5..|429"}[5m]))
          > 0.01 * sum by (retriever) (rate(sidpath_serve_requests_total[5m]))
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Over 1% of the calls to {{ $labels.retriever }} fail or are shed."
      - alert: SidpathServerSlow
        expr: >-
          histogram_quantile(0.99, sum by (retriever, le)
          (rate(sidpath_serve_latency_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The slowest 1% of the calls to {{ $labels.retriever }} take over a second."
      - alert: SidpathServerBehind
        expr: max by (retriever) (sidpath_serve_behind) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A server of {{ $labels.retriever }} cannot read the store or its current release."
      - alert: SidpathServedReleaseStale
        expr: max by (retriever) (sidpath_serve_release_age_seconds) > 48 * 3600
        labels: {severity: warning}
        annotations:
          summary: "A server of {{ $labels.retriever }} has had no new release for two days."
      - alert: SidpathIndexStale
        expr: >-
          max by (retriever) (sidpath_serve_index_age_seconds) > 1800
          and on (retriever) max_over_time(sidpath_live_failures_total[1d])
        labels: {severity: warning}
        annotations:
          summary: "The live index of {{ $labels.retriever }} is over half an hour old."
      - alert: SidpathLiveEventsRefused
        expr: >-
          sum by (retriever) (increase(sidpath_live_files_total{outcome="refused"}[1h])) > 0
          or sum by (retriever) (increase(sidpath_live_failures_total[1h])) > 2
        labels: {severity: warning}
        annotations:
          summary: "The live writer of {{ $labels.retriever }} cannot take in some events. See its log."
