# For a Prometheus on the compose network: see docs/operating.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# The site's own label `job` clashes with Prometheus's, and is stored as `exported_job`.
scrape_configs:
  - job_name: spider-web
    dns_sd_configs: [{ names: [web], type: A, port: 9100 }]
  - job_name: spider-worker
    dns_sd_configs: [{ names: [worker], type: A, port: 9100 }]
  - job_name: spider-backup
    dns_sd_configs: [{ names: [backup], type: A, port: 9100 }]
