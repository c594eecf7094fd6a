# Reads TICTACTOE_PUBLIC_URL, SECRET_KEY and POSTGRES_PASSWORD from the .env file beside it.
name: tictactoe

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Rotates by itself.

services:
  app:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["tictactoe", "serve", "--workers", "${WORKERS:-2}"]
    init: true
    env_file: .env
    environment:
      TICTACTOE_PUBLIC_URL: ${TICTACTOE_PUBLIC_URL:?Set TICTACTOE_PUBLIC_URL in deploy/.env}
      SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in deploy/.env}
      DATABASE_URL: postgres://tictactoe:${POSTGRES_PASSWORD}@postgres/tictactoe
      REDIS_URL: redis://redis:6379/0
      # The app publishes no port, so only this file's own services can reach it.
      TICTACTOE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    volumes:
      - app:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: tictactoe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "tictactoe"]
      interval: 3s
      retries: 20

  redis:
    <<: *service
    image: redis:7
    command: ["redis-server", "--save", ""] # Nothing in it needs to last.
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 3s

  caddy:
    <<: *service
    # With the Caddyfile built in, so that an upgrade replaces the container whenever that has changed.
    build:
      context: .
      dockerfile: Caddy.Dockerfile
    ports:
      - "80:80"
      - "443:443"
    environment:
      TICTACTOE_PUBLIC_URL: ${TICTACTOE_PUBLIC_URL}
      TICTACTOE_MAX_REQUEST_BYTES: ${TICTACTOE_MAX_REQUEST_BYTES:-65536}
      TICTACTOE_UPSTREAM: app:8000
    volumes:
      - caddy:/data
    depends_on:
      - app

networks:
  default:
    # Otherwise Docker relays IPv6 visitors over IPv4, all from one address of its own.
    enable_ipv6: ${IPV6:-true}

volumes:
  app:
  postgres:
  caddy:
