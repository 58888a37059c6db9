# Two nodes on one PostgreSQL, behind a proxy that gets its own certificate. See docs/installing.md.
name: seatline

x-node: &node
  build: ..
  # A node that starts while the database is away exits.
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
  env_file: .env
  environment:
    # The database is reached only over this project's own network.
    SEATLINE_DATABASE: postgres://seatline:${DATABASE_PASSWORD:?}@database/seatline?sslmode=disable
    SEATLINE_SECRET: ${SEATLINE_SECRET:?}
    SEATLINE_PUBLIC_URL: ${SEATLINE_PUBLIC_URL:?}
    SEATLINE_TRUSTED_PROXY: 172.28.0.2

services:
  node-1: *node
  node-2: *node

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: seatline
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=seatline]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SEATLINE_PUBLIC_URL: ${SEATLINE_PUBLIC_URL:?}
    ports:
      - 80:80
      - 443:443
    networks:
      default:
        ipv4_address: 172.28.0.2
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.0.0/24
          ip_range: 172.28.0.128/25

volumes:
  database:
  certificates:
