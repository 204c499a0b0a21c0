# First: sudo install -d -o 10001 -g 10001 -m 700 /var/lib/backrow
# Then, in this folder: docker compose run --rm backrow init && docker compose up -d
name: backrow
services:
  backrow:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    stop_grace_period: 1m
    volumes:
      # The config, the tokens in secrets.env, the database and its key.
      - /var/lib/backrow:/var/lib/backrow
    ports:
      # /health and /metrics, once the config has monitoring.host = "0.0.0.0".
      - 127.0.0.1:9464:9464
      # The page, once the config has [web] with host = "0.0.0.0".
      # - 127.0.0.1:8470:8470
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
