# Two replicas behind nginx, sharing PostgreSQL. docs/deploy.md says how to start it.

x-replica: &replica
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://soliterm:${POSTGRES_PASSWORD:?set it to a long run of letters and digits}@database/soliterm
    SOLITERM_TRUST_PROXY: "1"
  depends_on:
    database:
      condition: service_healthy

services:
  first: *replica
  second: *replica

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: soliterm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username soliterm
      interval: 2s
      retries: 30

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - "8000:80"
    configs:
      - source: proxy
        target: /etc/nginx/conf.d/default.conf
    depends_on: [first, second]

volumes:
  database:

configs:
  proxy:
    # Compose reads $$ as $.
    content: |
      resolver 127.0.0.11 valid=10s;
      upstream soliterm {
          zone soliterm 64k;
          server first:8000 resolve;
          server second:8000 resolve;
      }
      server {
          listen 80;
          location / {
              proxy_pass http://soliterm;
              proxy_http_version 1.1;
              proxy_set_header Host $$http_host;
              proxy_set_header Upgrade $$http_upgrade;
              proxy_set_header Connection $$http_connection;
              proxy_set_header X-Forwarded-For $$remote_addr;
              proxy_set_header X-Forwarded-Proto $$scheme;
          }
      }
