# Pacer for a club: two replicas on PostgreSQL, behind Caddy for HTTPS. See docs/install.md.
name: pacer-club

services:
  pacer:
    build: ..
    restart: unless-stopped
    deploy: { replicas: 2 }
    environment:
      PACER_PUBLIC_URL: https://${HOST_NAME:?Set it to a name that points here, such as pacer.example.org}
      PACER_DATABASE_URL: postgres://pacer@postgres/pacer?sslmode=disable
      # Only Caddy can reach the replicas, as they publish no port.
      PACER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random text}
      PACER_SECRET_KEY: ${PACER_SECRET_KEY:?Set it to a long random text, and keep a copy}
      MCP_PASSWORD: ${OWNER_PASSWORD:?Set it to the first password of the owner}
      PACER_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16 # the networks of Docker; only Caddy reaches the replicas
    depends_on:
      postgres: { condition: service_healthy }
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: pacer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pacer]
      interval: 5s
      retries: 24

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      HOST_NAME: ${HOST_NAME}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

volumes:
  postgres:
  caddy:
