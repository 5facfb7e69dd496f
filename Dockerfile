FROM rust:1-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

# Not scratch or distroless: Heroku starts the command through a shell.
FROM debian:bookworm-slim
COPY --from=build /source/target/release/soliterm /usr/local/bin/soliterm
USER 10001
ENV PORT=8000
EXPOSE 8000
# With no shell in between, SIGTERM reaches the server itself.
CMD ["soliterm", "serve"]
