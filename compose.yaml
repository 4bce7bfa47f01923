# docs/deploying.md describes this.
name: lotrinh

services:
  lotrinh:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s # a stop takes no longer
    ports:
      - "127.0.0.1:8000:8000"
    env_file:
      - path: .env
        required: false
    environment: # these win over .env, whose addresses and folders are the host's
      DATABASE_URL: postgresql://lotrinh@postgres/lotrinh
      PGPASSWORD: ${POSTGRES_PASSWORD:-lotrinh}
      LOTRINH_DATA_DIR: /var/lib/lotrinh
      LOTRINH_CACHE_DIR: /var/cache/lotrinh
    volumes:
      - cache:/var/cache/lotrinh
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: lotrinh
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-lotrinh}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that first sets the database up answers on its socket, and then stops.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "lotrinh"]
      interval: 2s
      retries: 30

  osrm:
    profiles: [osrm]
    image: ghcr.io/project-osrm/osrm-backend:v6.0.0
    restart: unless-stopped
    command: ["osrm-routed", "--algorithm", "mld", "/data/map.osrm"]
    volumes:
      - ./osrm:/data

volumes:
  cache:
  postgres:
