# See docs/hosting.md. Put JARNAC_URL and POSTGRES_PASSWORD in a file named .env, with any other setting.
#   docker compose up --build --detach
#   docker compose exec web jarnac signin_link
x-jarnac: &jarnac
  build: .
  restart: unless-stopped
  # A folder that .env names is this computer's, and is mounted where the program looks for it.
  volumes:
    - ${JARNAC_DATA_DIR:-data}:/data
    - ${JARNAC_BACKUP_DIR:-unused}:/second-backups
    - ${JARNAC_PHOTO_MODEL_DIR:-unused}:/photo-model
  environment:
    JARNAC_DATA_DIR: /data
    JARNAC_BACKUP_DIR: ${JARNAC_BACKUP_DIR:+/second-backups}
    JARNAC_PHOTO_MODEL_DIR: ${JARNAC_PHOTO_MODEL_DIR:+/photo-model}
    JARNAC_URL: ${JARNAC_URL:?Set JARNAC_URL in .env}
    JARNAC_PROXIES: ${JARNAC_PROXIES:-}
    JARNAC_SECRET_KEY: ${JARNAC_SECRET_KEY:-}
    JARNAC_TIME_ZONE: ${JARNAC_TIME_ZONE:-Europe/Paris}
    DATABASE_URL: ${DATABASE_URL:-postgresql://jarnac@database/jarnac}
    # Apart from the address, where a password with / or # would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}

services:
  # It backs up and upgrades the database if it must, then ends. If it fails, nothing else starts.
  upgrade:
    <<: *jarnac
    command: jarnac migrate
    restart: "no"
    depends_on:
      database: { condition: service_healthy }
  web:
    <<: *jarnac
    command: jarnac serve --host 0.0.0.0 --port 8000 --workers 2 --no-browser
    ports: ["127.0.0.1:8000:8000"]
    # Time for the backup that it makes on stopping.
    stop_grace_period: 2m
    depends_on:
      upgrade: { condition: service_completed_successfully }
      redis: { condition: service_started }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 1m
  worker:
    <<: *jarnac
    command: celery --app jarnac_site.celery worker --concurrency 2
    depends_on:
      web: { condition: service_healthy }
  database:
    image: postgres:17
    restart: unless-stopped
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: jarnac
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "jarnac"]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  database:
  unused:
