# docker compose up --build                  the server, on UDP port 7777 and at http://localhost:7780
# docker compose --profile bots up           and 20 bots for ten minutes
# docker compose --profile monitoring up     and Prometheus and Grafana, on this machine's loopback
# docker compose --profile cluster up camp   instead, Salvage on two servers, at http://localhost:7781
#
# docker compose exec server patina-server admin help     the console
#
# docs/operating.md has the rest.

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-world: &world
  <<: *confined
  profiles: [cluster]
  build: .
  stop_grace_period: 30s
  restart: unless-stopped

x-world-environment: &world-environment
  PATINA_PACK: salvage
  PATINA_CLUSTER: postgresql://patina@postgres/patina
  # The database's port is not published, and only the worlds share its network.
  PGPASSWORD: ${POSTGRES_PASSWORD:-patina}
  PATINA_PASSWORD: ${PATINA_PASSWORD:-}
  # The name or address by which players know this machine.
  PATINA_PUBLIC_ADDRESS: ${PUBLIC_HOST:-localhost}
  PATINA_WEB_PROXY: ${PATINA_WEB_PROXY:-127.0.0.1}
  PATINA_HTTP_BIND: 0.0.0.0
  PATINA_HTTP_PORT: "9777"

services:
  server:
    <<: *confined
    build: .
    ports:
      # Docker publishes past firewalls such as ufw. So decide who may join, and only then set
      # PUBLISH_ADDRESS=0.0.0.0 in .env.
      - "${PUBLISH_ADDRESS:-127.0.0.1}:7777:7777/udp"
      # Others should come by way of a reverse proxy with TLS.
      - "${WEB_PUBLISH_ADDRESS:-127.0.0.1}:7780:7780"
    environment:
      PATINA_CONFIG: /config/server.toml
      PATINA_PASSWORD: ${PATINA_PASSWORD:-}
      PATINA_WEB_PORT: "7780"
      # Where a reverse proxy connects from: see docs/platforms.md.
      PATINA_WEB_PROXY: ${PATINA_WEB_PROXY:-127.0.0.1}
      # For Prometheus. The port is not published.
      PATINA_HTTP_BIND: 0.0.0.0
      PATINA_HTTP_PORT: "9777"
    volumes:
      - data:/data
      - ./deploy/config:/config:ro
      - ./deploy/packs:/packs:ro
    stop_grace_period: 30s # For the last save of a large world on a slow disk.
    restart: unless-stopped

  bots:
    <<: *confined
    profiles: [bots]
    build: .
    entrypoint: [patina-bots]
    command: ["server:7777", --count, "20", --seconds, "600"]
    environment:
      PATINA_PASSWORD: ${PATINA_PASSWORD:-}
    healthcheck: { disable: true }
    depends_on:
      server: { condition: service_healthy }
    init: true

  camp:
    <<: *world
    ports:
      - "${PUBLISH_ADDRESS:-127.0.0.1}:7778:7778/udp"
      - "${WEB_PUBLISH_ADDRESS:-127.0.0.1}:7781:7781"
    environment:
      <<: *world-environment
      PATINA_WORLD: camp
      PATINA_PORT: "7778"
      PATINA_WEB_PORT: "7781"
    volumes: ["camp:/data"]
    networks: [default, database]
    depends_on: [postgres, ruin]

  ruin:
    <<: *world
    ports:
      - "${PUBLISH_ADDRESS:-127.0.0.1}:7779:7779/udp"
      - "${WEB_PUBLISH_ADDRESS:-127.0.0.1}:7782:7782"
    environment:
      <<: *world-environment
      PATINA_WORLD: ruin
      PATINA_PORT: "7779"
      PATINA_WEB_PORT: "7782"
    volumes: ["ruin:/data"]
    networks: [default, database]
    depends_on: [postgres]

  postgres:
    <<: *confined
    profiles: [cluster]
    image: docker.io/library/postgres:15-bookworm
    user: postgres
    environment:
      POSTGRES_USER: patina
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-patina}
    volumes: ["postgres:/var/lib/postgresql/data"]
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    networks: [database]
    restart: unless-stopped

  prometheus:
    <<: *confined
    profiles: [monitoring]
    image: docker.io/prom/prometheus:v2.53.0
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - prometheus:/prometheus
      - ./deploy/prometheus:/etc/prometheus:ro
    restart: unless-stopped

  grafana:
    <<: *confined
    profiles: [monitoring]
    image: docker.io/grafana/grafana:11.1.0
    ports:
      - "127.0.0.1:3000:3000"
    environment:
      # Anyone on this machine may look, and nobody can log in to change things.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/patina.json
    volumes:
      - grafana:/var/lib/grafana
      - ./deploy/grafana:/etc/grafana/provisioning:ro
    tmpfs: [/tmp]
    depends_on: [prometheus]
    restart: unless-stopped

networks:
  database: { internal: true }

volumes:
  data:
  camp:
  ruin:
  postgres:
  prometheus:
  grafana:
