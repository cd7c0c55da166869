# An extractor replica with VGG16's weights inside, so that it starts without a network.
#
#   docker build -f deploy/Dockerfile -t egolens .
#   docker run -p 8650:8650 -e EGOLENS_EXTRACTOR_TOKEN egolens

FROM node:22-bookworm AS build
COPY --from=golang:1.26-bookworm /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:$PATH
WORKDIR /src
COPY . .
RUN make dist && bin/egolens models fetch vgg16 --weights /weights && chmod -R a+rX /weights

FROM debian:bookworm-slim
RUN --mount=from=build,source=/src/dist,target=/dist \
    apt-get update && apt-get install -y --no-install-recommends /dist/*.deb && rm -rf /var/lib/apt/lists/*
COPY --from=build /weights /usr/share/egolens/weights
ENV EGOLENS_WEIGHTS=/usr/share/egolens/weights EGOLENS_LISTEN=:8650 EGOLENS_LOG_FORMAT=json
USER 65534:65534
EXPOSE 8650
ENTRYPOINT ["egolens"]
CMD ["extractor"]
