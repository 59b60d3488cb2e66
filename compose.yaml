# Gamut on PostgreSQL and Redis, for a TLS proxy on the same host. See docs/hosting.md.
x-gamut: &gamut
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://gamut:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/gamut
    REDIS_URL: redis://redis:6379/0
    GAMUT_URL: ${GAMUT_URL:?set GAMUT_URL in .env}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    # Only this host can reach the port, and Docker hides the proxy's own address.
    GAMUT_TRUSTED_PROXY: "*"
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *gamut
    command: [serve, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *gamut
    # It also sends notices, and runs the process in which the computer thinks.
    command: [worker]
  draws:
    <<: *gamut
    command: [worker, --draws]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gamut
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gamut]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    # Jobs are rows in PostgreSQL, so Redis has nothing worth keeping.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
