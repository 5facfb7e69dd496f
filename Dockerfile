FROM rust:1-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

# Not scratch or distroless: Heroku starts the command through a shell.
FROM debian:bookworm-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/soliterm /usr/local/bin/soliterm
# For the SQLite database. It is open to all, so that the image runs as any user.
RUN install --directory --mode 1777 /data
VOLUME /data
USER 10001
ENV PORT=8000 SOLITERM_HOME=/data
EXPOSE 8000
# With no shell in between, SIGTERM reaches the server itself.
CMD ["soliterm", "serve"]
