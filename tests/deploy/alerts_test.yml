# promtool test rules tests/deploy/alerts_test.yml
rule_files: [../../deploy/alerts.yml]

tests:
  - name: A healthy site raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="spider-web"}', values: 1x60 }
      - series: spider_job_succeeded_timestamp_seconds{job="spider-worker",exported_job="checkpoints"}
        values: 0+60x60
      - series: spider_job_succeeded_timestamp_seconds{job="spider-backup",exported_job="backup"}
        values: -86400x60
      - { series: 'spider_command_seconds_bucket{le="0.5"}', values: 0+5990x60 }
      - { series: 'spider_command_seconds_bucket{le="2.0"}', values: 0+6000x60 }
      - { series: 'spider_command_seconds_bucket{le="+Inf"}', values: 0+6000x60 }
      - { series: spider_command_seconds_count, values: 0+6000x60 }
      - { series: spider_sockets, values: 1000x60 }
      - { series: 'spider_refusals_total{code="stale"}', values: 0+60x60 }
      - { series: 'spider_refusals_total{code="unavailable"}', values: 3x60 }
      - { series: 'spider_sockets_cut_off_total{cause="flooding"}', values: 0+1x60 }
      - { series: spider_solver_restarts_total, values: 0x30 1x29 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 1h, exp_samples: [] }

  - name: Every rule can fire
    interval: 30s
    input_series:
      - { series: 'up{job="spider-web"}', values: 0x120 }
      - series: spider_job_succeeded_timestamp_seconds{job="spider-worker",exported_job="checkpoints"}
        values: -21600x120
      - series: spider_job_failures_total{job="spider-worker",exported_job="checkpoints"}
        values: 0+15x120
      - { series: 'process_start_time_seconds{job="spider-worker"}', values: -21600x120 }
      - series: spider_job_succeeded_timestamp_seconds{job="spider-backup",exported_job="backup"}
        values: -108000x120
      - { series: 'spider_command_seconds_bucket{le="0.5"}', values: 0+5800x120 }
      - { series: 'spider_command_seconds_bucket{le="2.0"}', values: 0+6000x120 }
      - { series: 'spider_command_seconds_bucket{le="+Inf"}', values: 0+6000x120 }
      - { series: spider_command_seconds_count, values: 0+6000x120 }
      - { series: spider_sockets, values: 1900x120 }
      - { series: 'spider_refusals_total{code="rate_limited"}', values: 0+200x120 }
      - { series: 'spider_refusals_total{code="unavailable"}', values: 0+1x120 }
      - { series: 'spider_sockets_cut_off_total{cause="flooding"}', values: 0+2x120 }
      - { series: spider_solver_restarts_total, values: 0+1x120 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples: [{ labels: "{}", value: 12 }]

  - name: Containers that have gone are missed
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples:
          - { labels: '{alertname="SpiderWebDown"}', value: 1 }
          - { labels: '{alertname="SpiderCheckpointsStale"}', value: 1 }
          - { labels: '{alertname="SpiderBackupStale"}', value: 1 }

  - name: A long round and a lone failure pass, but not a job that has failed since the start
    interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="spider-worker"}', values: 86400x1680 }
      - series: spider_job_failures_total{job="spider-worker",exported_job="bank"}
        values: _x1440 0x45 1x194
      - series: spider_job_failures_total{job="spider-worker",exported_job="logins"}
        values: _x1440 1x9 2x9 3x9 4x9 5x9 6x9 7x180
    promql_expr_test:
      - expr: count by (alertname, exported_job) (ALERTS{alertname=~"SpiderJob.+",alertstate="firing"})
        eval_time: 25h
        exp_samples: [{ labels: '{alertname="SpiderJobFailing",exported_job="logins"}', value: 1 }]
      - { expr: 'ALERTS{alertname=~"SpiderJob.+"}', eval_time: 28h, exp_samples: [] }
