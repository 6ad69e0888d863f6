# Prometheus's alert rules. They expect the job names of prometheus.yml.
groups:
  - name: spiderpasianssi
    rules:
      # A stopped container leaves the DNS, so its `up` is missing and not 0.
      - alert: SpiderWebDown
        expr: absent(up{job="spider-web"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No web process answers, so the site is down.

      - alert: SpiderProcessSilent
        expr: up{job=~"spider-.+"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A process does not answer. Restart it.

      - alert: SpiderCheckpointsStale
        expr: absent(time() - spider_job_succeeded_timestamp_seconds{exported_job="checkpoints"} < 60)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Recent moves exist only in Redis. Check the worker and both stores.

      # Some jobs rest for ten minutes between tries. One failure is forgotten before it alerts.
      - alert: SpiderJobFailing
        expr: >-
          increase(spider_job_failures_total[15m]) > 0
          unless time() - spider_job_succeeded_timestamp_seconds < 15 * 60
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: A job keeps failing. Read the worker's log.

      # A round ends when its work runs out, and stocking the bank on a busy host can take hours.
      # The failures' series only lists the jobs, also those that have never succeeded.
      - alert: SpiderJobStuck
        expr: >-
          (spider_job_failures_total unless time() - spider_job_succeeded_timestamp_seconds < 6 * 3600)
          and on (instance) time() - process_start_time_seconds > 6 * 3600
        labels: { severity: warning }
        annotations:
          summary: A job has not finished a round for six hours. The worker may lack processor time.

      - alert: SpiderBackupStale
        expr: absent(time() - spider_job_succeeded_timestamp_seconds{exported_job="backup"} < 30 * 3600)
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: No backup has been taken for 30 hours. Read the backup's log.

      # On a quiet site a few slow replies would be over a hundredth.
      - alert: SpiderRepliesSlow
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(spider_command_seconds_bucket[5m]))) > 0.5
          and sum(rate(spider_command_seconds_count[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over one reply in a hundred takes half a second. Add replicas.

      - alert: SpiderManySockets
        expr: spider_sockets > 1600
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A web process is nearing the measured load. Add replicas.

      - alert: SpiderStoreUnavailable
        expr: sum(rate(spider_refusals_total{code="unavailable"}[1m])) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Commands fail because Redis or PostgreSQL is down, hung or full.

      - alert: SpiderRefusalsHigh
        expr: sum by (code) (rate(spider_refusals_total{code!="unavailable"}[5m])) > 5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over five commands a second are refused, which means a fault or abuse.

      - alert: SpiderSocketsCutOff
        expr: sum by (cause) (increase(spider_sockets_cut_off_total[10m])) > 20
        labels: { severity: warning }
        annotations:
          summary: Many sockets were closed for their behaviour, which means a fault or abuse.

      - alert: SpiderSolversRestarting
        expr: increase(spider_solver_restarts_total[1h]) > 5
        labels: { severity: warning }
        annotations:
          summary: Solver processes keep ending. The host may have too little memory.
