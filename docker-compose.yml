# The public arrangement: see docs/operating.md. tests/deploy runs these same commands.
name: spiderpasianssi

x-service: &service
  restart: unless-stopped
  # `nice` counts only inside a container. When cores run short, these weights put the stores and
  # the proxy first, then the web processes with their solvers, and background work last.
  cpu_shares: 2048
  logging:
    driver: local

x-app: &app
  <<: *service
  build: .
  cpu_shares: 1024
  # It reaps the solver's processes.
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://spider:${POSTGRES_PASSWORD:?}@postgres:5432/spider
    REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis:6379/0
    SPIDER_SECRET_KEY: ${SPIDER_SECRET_KEY:?}
    SPIDER_ALLOWED_HOSTS: ${SPIDER_DOMAIN:?}
    SPIDER_OWNER_NAME: "${SPIDER_OWNER_NAME:-}"
    SPIDER_OWNER_CONTACT: "${SPIDER_OWNER_CONTACT:-}"
    SPIDER_HOSTING: "${SPIDER_HOSTING:-}"
    SPIDER_BACKUP_DAYS: "${SPIDER_BACKUP_DAYS:-}"
    SPIDER_BACKUP_DIR: /backups
    SPIDER_BEHIND_PROXY: "on"
    SPIDER_JSON_LOGS: "on"
    SPIDER_BANK_SIZE: "${SPIDER_BANK_SIZE:-}"
    SPIDER_SOLVERS: "${SPIDER_SOLVERS:-}"
    SPIDER_HINTERS: "${SPIDER_HINTERS:-}"
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-checks: &checks
  interval: 10s
  timeout: 8s
  start_period: 30s

services:
  proxy:
    <<: *service
    image: caddy:2
    command: caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    environment:
      SPIDER_DOMAIN: ${SPIDER_DOMAIN:?}
    # IPv4 only: Docker would relay IPv6 from its own address, and all would share one limit.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      <<: *checks
      test: [CMD, nc, -z, 127.0.0.1, "443"]
    depends_on: [web]

  web:
    <<: *app
    command: >-
      spiderpasianssi serve --host 0.0.0.0 --port 8000 --no-worker --no-migrate
      --metrics 0.0.0.0:9100
    # It records deletions as they are made, and has no way to the backups themselves.
    volumes: ["deletions:/backups/deletions-1"]
    deploy:
      replicas: ${SPIDER_REPLICAS:-2}
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://localhost:8000/healthz")

  worker:
    <<: *app
    command: spiderpasianssi worker --no-backups --metrics 0.0.0.0:9100
    cpu_shares: 256
    # Time for its last checkpoint.
    stop_grace_period: 30s
    healthcheck: &metrics-answer
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://localhost:9100/metrics")

  backup:
    <<: *app
    command: >-
      spiderpasianssi backup --nightly --keep ${SPIDER_BACKUP_DAYS:-14} --metrics 0.0.0.0:9100
    cpu_shares: 256
    volumes: ["backups:/backups", "deletions:/backups/deletions-1"]
    healthcheck: *metrics-answer

  migrate:
    <<: *app
    command: spiderpasianssi migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  redis:
    <<: *service
    image: redis:7
    command: >-
      redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
      --maxmemory ${REDIS_MAXMEMORY:-512mb} --requirepass ${REDIS_PASSWORD:?}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *checks
      test: [CMD, redis-cli, -e, ping]

  postgres:
    <<: *service
    # The Dockerfile installs the client of the same version.
    image: postgres:17
    # Each web process and worker pools up to 12.
    command: postgres -c max_connections=200
    # Parallel queries and vacuums share their memory through /dev/shm, which Docker keeps to 64 MB.
    shm_size: 256mb
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *checks
      # Over TCP, as the first start runs a passing server on the local socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, spider]

volumes:
  backups:
  certificates:
  deletions:
  redis:
  postgres:
