FROM rust:1-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

# Not scratch or distroless: Heroku starts the command through a shell.
FROM debian:bookworm-slim
COPY --from=build /source/target/release/soliterm /usr/local/bin/soliterm
# Open to all, so that the image runs as any user.
RUN install --directory --mode 1777 /data
USER 10001
ENV PORT=8000 SOLITERM_HOME=/data
EXPOSE 8000
# With no shell in between, SIGTERM reaches the server itself.
CMD ["soliterm", "serve"]
