# Pacer for one household, on a NAS or a home server. See docs/install.md.
name: pacer

services:
  pacer:
    build: ..
    restart: unless-stopped
    ports: ["8420:8420"]
    environment:
      PACER_PUBLIC_URL: ${PACER_PUBLIC_URL:?Set it to the address that you will open, such as http://nas.local:8420}
      MCP_PASSWORD: ${OWNER_PASSWORD:-}
    volumes: ["data:/data"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s

volumes:
  data:
