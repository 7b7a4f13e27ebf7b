export CGO_ENABLED := 0
BUNDLE := internal/front/web/static/bundle/figures.js

.PHONY: surface format-sample kills club fuzz
.PHONY: build install demo test race docs plans eval lint bench valhalla bench-maps goldencheetah remote

build: $(BUNDLE) ## The binary, at bin/pacer
	go build -o bin/pacer ./cmd/pacer

install: $(BUNDLE) ## The binary, in Go's bin folder
	go install ./cmd/pacer

.PHONY: dist install-check
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

dist: build interop/node_modules ## Archives, checksums and the bundle for Claude Desktop, in dist/; needs npm and zip
	@test -f $(BUNDLE) || { echo "A release needs the chart bundle."; exit 1; }
	packaging/dist.sh "$$(bin/pacer version | cut -d' ' -f2)" $(PLATFORMS)

install-check: ## A bare go install of the last commit, tried outside the checkout
	go test -count=1 -timeout 20m -tags install -run '^TestABareGoInstall' ./internal/app

demo: build ## The main job on a simulated athlete, then their pages
	bin/pacer demo

test: interop/node_modules $(BUNDLE) ## All tests
	go test -timeout 1h ./...

race: ## The concurrent code under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race -timeout 20m -run 'Concurrent' ./internal/app ./internal/store ./internal/outbound ./internal/format/timezone

docs: ## The generated pages under docs/
	PACER_TEST_UPDATE=1 go test -count=1 -run 'IsCurrent$$' ./internal/app ./internal/training/...

surface: ## Adds what is new to the snapshot of tools, commands, settings and routes
	PACER_TEST_UPDATE=1 go test -count=1 -run '^TestTheSurfaceOnlyGrows$$' ./internal/app

format-sample: ## A data folder at this schema, which every later build must open; run it for each release
	PACER_TEST_UPDATE=1 go test -count=1 -run '^TestWriteFormatSample$$' ./internal/app

kills: ## 25 kills in each of eight cases of import, sync, delivery and migration
	PACER_TEST_KILLS=25 go test -count=1 -timeout 1h -v -run 'SurvivesRandomKills' ./internal/app

club: ## Two replicas and 1,000 athletes on PostgreSQL, through a kill and a crash
	PACER_TEST_ATHLETES=1000 go test -count=1 -timeout 1h -v -run '^TestAClubLosesNothing' ./internal/app

FUZZTIME ?= 30s
fuzz: ## Each fuzz target in turn, for FUZZTIME
	@set -e; grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' internal | while IFS=': ' read -r file _ target; do \
		echo "$$file $$target"; go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x "./$$(dirname $$file)"; done

.PHONY: screenshots
screenshots: $(BUNDLE) ## The README's pictures, of the demo athlete; needs Chromium
	go test -count=1 -tags screenshots -run '^TestScreenshots$$' ./internal/app

plans: ## The plan engine on 10,000 random athletes, in about six minutes
	PACER_TEST_PLANS=10000 go test -count=1 -timeout 1h -v -run 'EveryPlan|AnyLife' ./internal/training/plan

eval: build ## The configured model on questions about the demo athlete; it costs tokens
	bin/pacer eval

# The linter's cache names files by their full path, so checkouts must not share one.
lint:
	go vet ./...
	GOLANGCI_LINT_CACHE=$(CURDIR)/.tools/lint-cache golangci-lint run

bench: interop/node_modules ## The figures of docs/performance.md, on Linux, in about five minutes
	go test -run '^$$' -bench TenYears -benchtime 1x -timeout 1h -v ./internal/app

valhalla: interop/valhalla/node_modules ## The Valhalla client and the built-in matcher beside a real Valhalla (260 MB)
	go test -count=1 -v -tags valhalla -run RealValhalla ./internal/provider/valhalla

goldencheetah: ## Four metrics beside GoldenCheetah's; needs it, xvfb, xauth and root
	go test -count=1 -v -tags goldencheetah -run GoldenCheetah ./internal/training/metric

remote: interop/node_modules interop/remote/node_modules ## pacer serve with the MCP project's client, conformance suite and Inspector; needs Node 22.19 and Chromium
	go test -count=1 -tags remote -run '^TestRemote' ./internal/app

bench-maps: ## Peak memory of pacer maps add, on Linux
	go test -run '^$$' -bench MapsAddMemory -benchtime 1x ./internal/app

# Hover, zoom and the map. Without it the charts are pictures, and all else is the same.
$(BUNDLE): bundle/package-lock.json bundle/build.js $(wildcard bundle/src/*)
	@if command -v npm >/dev/null && (cd bundle && npm ci --ignore-scripts --no-audit --no-fund && npm run --silent build); then :; \
	else echo "The chart bundle was not built (it needs npm), so charts will not hover or zoom."; fi

interop/%/node_modules: interop/%/package-lock.json
	cd interop/$* && npm ci --ignore-scripts && touch node_modules

# Other makers' programs that tests run. Without npm, those tests skip.
interop/node_modules: interop/package-lock.json
	if command -v npm >/dev/null; then cd interop && npm ci --ignore-scripts && touch node_modules; fi
