FROM golang:1.26-alpine AS build
# Git gives the binary its version, and npm the pages their charts and maps.
RUN apk add --no-cache git make npm
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN GOFLAGS='-trimpath -ldflags=-s' make build && test -f internal/front/web/static/bundle/figures.js

FROM alpine:3.22
RUN adduser -D -u 1000 pacer && install -d -o pacer -g pacer -m 0700 /data
COPY --from=build /src/bin/pacer /usr/local/bin/pacer
USER 1000:1000
ENV PACER_DATA=/data PACER_LISTEN=0.0.0.0:8420
VOLUME /data
EXPOSE 8420
HEALTHCHECK --start-period=2m CMD wget -q -O /dev/null "http://127.0.0.1:${PACER_LISTEN##*:}/healthz"
ENTRYPOINT ["pacer"]
CMD ["serve"]
