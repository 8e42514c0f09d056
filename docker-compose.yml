# docker compose up --build                   the server, on UDP port 7777
# docker compose --profile bots up --build    and 20 bots for ten minutes
services:
  server:
    build: .
    ports:
      - "7777:7777/udp"
    environment:
      PATINA_MAX_PLAYERS: "1000"
    volumes:
      - data:/data
    stdin_open: true # For the console: docker compose attach server
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  bots:
    profiles: [bots]
    build: .
    entrypoint: [patina-bots]
    command: ["server:7777", --count, "20", --seconds, "600"]
    depends_on: [server]
    init: true
    read_only: true
    cap_drop: [ALL]

volumes:
  data:
