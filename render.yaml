# A Blueprint for render.com: Pacer with HTTPS and a disk, set up in a browser. See docs/install.md.
services:
  - type: web
    name: pacer
    runtime: docker
    plan: starter # the free plan has no disk
    healthCheckPath: /healthz
    autoDeployTrigger: "off"
    disk:
      name: pacer-data
      mountPath: /data
      sizeGB: 2
    envVars:
      - key: MCP_PASSWORD # Render asks for it; it becomes the owner's password
        sync: false
      - key: PACER_PUBLIC_URL
        fromService: { type: web, name: pacer, envVarKey: RENDER_EXTERNAL_URL }
      - key: PACER_DATA
        value: /data/pacer
      - key: PORT
        value: "8420"
