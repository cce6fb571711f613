rule_files: [../../manifests/base/monitoring/alerts.yaml]
evaluation_interval: 1h
tests:
  - interval: 5m
    input_series:
      - {series: 'sidpath_last_good_release_timestamp_seconds{retriever="a",stage="publish"}', values: 0x500}
      - {series: 'sidpath_last_good_release_timestamp_seconds{retriever="a",stage="refresh"}', values: 0+300x500}
      - {series: 'sidpath_release_refused{retriever="a"}', values: 0x20 1x20}
      - {series: 'sidpath_recall_at_10{retriever="a"}', values: 0.1x10 0.095x10 0.08x20}
      - {series: 'sidpath_codebook_items_per_sid{retriever="a"}', values: 2x20 30x20}
      - {series: 'sidpath_codebook_least_use{retriever="b"}', values: 1x20 0.1x20}
      - {series: 'sidpath_stage_success{retriever="a",pipeline="refresh",stage="snapshot"}', values: 1x10 0x40}
    alert_rule_test:
      - {eval_time: 35h, alertname: SidpathReleaseStale}
      - {eval_time: 1h, alertname: SidpathReleaseRefused}
      - {eval_time: 1h, alertname: SidpathRecallFalling}
      - {eval_time: 1h, alertname: SidpathCodebookCollapse}
      - {eval_time: 1h, alertname: SidpathStageFailing}
      - eval_time: 37h
        alertname: SidpathReleaseStale
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: a has published no model for 36 hours.}
      - eval_time: 2h
        alertname: SidpathReleaseRefused
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: The gate refused the last model of a. See its report.}
      - eval_time: 2h
        alertname: SidpathRecallFalling
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: Recall@10 of a is 15% below its best of two weeks.}
      - eval_time: 2h
        alertname: SidpathCodebookCollapse
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: The items of a crowd into few codes.}
          - exp_labels: {retriever: b, severity: warning}
            exp_annotations: {summary: The items of b crowd into few codes.}
      - eval_time: 3h
        alertname: SidpathStageFailing
        exp_alerts:
          - exp_labels: {retriever: a, pipeline: refresh, stage: snapshot, severity: warning}
            exp_annotations: {summary: The snapshot stage of a keeps failing.}
  - interval: 1m
    input_series:
      - {series: 'sidpath_serve_requests_total{retriever="a",status="200"}', values: 0+100x250}
      - {series: 'sidpath_serve_requests_total{retriever="a",status="429"}', values: 0x70 0+5x180}
      - {series: 'sidpath_serve_latency_seconds_bucket{retriever="a",le="1.0"}', values: 0+10x70 700x180}
      - {series: 'sidpath_serve_latency_seconds_bucket{retriever="a",le="2.5"}', values: 0+10x250}
      - {series: 'sidpath_serve_latency_seconds_bucket{retriever="a",le="+Inf"}', values: 0+10x250}
      - {series: 'sidpath_serve_behind{retriever="a"}', values: 0x70 1x180}
      - {series: 'sidpath_serve_release_age_seconds{retriever="a"}', values: 165000+60x250}
      - {series: 'sidpath_serve_index_age_seconds{retriever="a"}', values: 0x70 0+60x180}
      - {series: 'sidpath_serve_index_age_seconds{retriever="no-writer"}', values: 9000x250}
      - {series: 'sidpath_live_failures_total{retriever="a"}', values: 0x70}
      - {series: 'sidpath_live_files_total{retriever="a",outcome="refused"}', values: 0x150 1x100}
    alert_rule_test:
      - {eval_time: 1h, alertname: SidpathServerErrors}
      - eval_time: 3h
        alertname: SidpathServerErrors
        exp_alerts:
          - exp_labels: {retriever: a, severity: critical}
            exp_annotations: {summary: Over 1% of the calls to a fail or are shed.}
      - {eval_time: 1h, alertname: SidpathServerSlow}
      - eval_time: 3h
        alertname: SidpathServerSlow
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: The slowest 1% of the calls to a take over a second.}
      - {eval_time: 1h, alertname: SidpathServerBehind}
      - eval_time: 3h
        alertname: SidpathServerBehind
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: A server of a cannot read the store or its current release.}
      - {eval_time: 1h, alertname: SidpathServedReleaseStale}
      - eval_time: 3h
        alertname: SidpathServedReleaseStale
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: A server of a has had no new release for two days.}
      - {eval_time: 1h, alertname: SidpathIndexStale}
      - eval_time: 3h
        alertname: SidpathIndexStale
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: The live index of a is over half an hour old.}
      - {eval_time: 1h, alertname: SidpathLiveEventsRefused}
      - eval_time: 3h
        alertname: SidpathLiveEventsRefused
        exp_alerts:
          - exp_labels: {retriever: a, severity: warning}
            exp_annotations: {summary: The live writer of a cannot take in some events. See its log.}
