build:
  docker:
    web: Dockerfile
run:
  web: exec soliterm serve
