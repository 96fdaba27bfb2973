# docs/deploying.md explains the profiles. Passwords and other settings come from the file .env.
name: digest

x-digest: &digest
  build: .
  image: digest
  init: true
  restart: unless-stopped
  env_file: .env
  volumes: [data:/data]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s

services:
  daemon:
    <<: *digest
    environment:
      DIGEST_WEB__PASSWORD: ${DIGEST_WEB__PASSWORD:?Put a password for the web pages in .env}
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      postgres: { condition: service_healthy, required: false }

  worker:
    <<: *digest
    profiles: [fleet]
    command: [worker]
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    profiles: [fleet]
    restart: unless-stopped
    environment:
      POSTGRES_USER: digest
      POSTGRES_PASSWORD: ${PGPASSWORD:-} # the image refuses to start without one
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=digest]
      interval: 5s

  mailpit:
    image: axllent/mailpit:v1.27
    profiles: [mail]
    ports: ["127.0.0.1:8025:8025"]

volumes:
  data:
  postgres:
