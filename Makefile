VERSION             := 0.1.0
ONNXRUNTIME_VERSION := 1.31.1
GOLANGCI_VERSION    := v2.16.0
PYTHON_LINTERS      := ruff==0.17.8 mypy==2.5.0 numpy==2.4.6
PYMPI_VERSION       := 1.71

PREFIX ?= /usr/local

# Downloaded tools are shared by every clone.
TOOLS    := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/egolens/tools
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
VENV     := $(TOOLS)/python-$(firstword $(shell echo '$(PYTHON_LINTERS)' | cksum))
PYMPI    := $(TOOLS)/pympi-$(PYMPI_VERSION)
UNPACKED := $(TOOLS)/unpacked
RUNTIME  := lib/egolens/libonnxruntime.$(if $(filter Darwin,$(shell uname)),dylib,so)
MODULES  := frontend/node_modules/.package-lock.json
ENGINE   := frontend/generated/engine.wasm
PAGE     := assets/built/page/index.html
PYTHON   := $(shell find bench server shared -name '*.py')
WASM     := GOOS=js GOARCH=wasm

# Tests on real footage run when this folder exists, and are skipped otherwise.
EGOLENS_FOOTAGE ?= $(abspath $(wildcard ../shared/data))

# Making system.mk finds or installs OpenCV and ffmpeg. It sets PATH and cgo's flags.
ifneq ($(filter-out help clean,$(MAKECMDGOALS)),)
include .build/system.mk
endif

PATH := $(PATH):/usr/sbin:$(UNPACKED)/bin

# These tags have gocv bind only the OpenCV modules that egolens uses.
TAGS := customenv,gocv_specific_modules
export GOFLAGS := -trimpath -buildvcs=false -tags=$(TAGS)
export CGO_CPPFLAGS CGO_CXXFLAGS CGO_LDFLAGS PATH EGOLENS_FOOTAGE

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help run demo build cuda install dist bench test test-go test-wasm test-browser test-long accuracy meanings lint format env clean browser

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

run: build ## Start egolens and open its page; ARGS go to `egolens serve`
	bin/egolens serve $(ARGS)

demo: build ## Train and score on drawn footage; needs no camera or browser
	bin/egolens demo

build: $(PAGE) $(RUNTIME) ## Build bin/egolens
	go build -ldflags '-s -w -X main.version=$(VERSION) -X main.ffmpegDir=$(FFMPEG_DIR)' -o bin/egolens ./server

cuda: $(RUNTIME) ## Switch to ONNX Runtime's CUDA build, for NVIDIA cards
	scripts/fetch-cuda $(ONNXRUNTIME_VERSION) lib/egolens

install: build ## Install under PREFIX (/usr/local); the clone is not needed afterwards
	install -d '$(DESTDIR)$(PREFIX)'/bin '$(DESTDIR)$(PREFIX)'/lib/egolens '$(DESTDIR)$(PREFIX)'/share/doc/egolens/docs '$(DESTDIR)$(PREFIX)'/share/doc/egolens/bench
	install bin/egolens '$(DESTDIR)$(PREFIX)'/bin
	install -m 644 lib/egolens/* '$(DESTDIR)$(PREFIX)'/lib/egolens
	install -m 644 README.md CHANGELOG.md '$(DESTDIR)$(PREFIX)'/share/doc/egolens
	install -m 644 docs/* '$(DESTDIR)$(PREFIX)'/share/doc/egolens/docs
	install -m 644 bench/README.md '$(DESTDIR)$(PREFIX)'/share/doc/egolens/bench
	scripts/notices > '$(DESTDIR)$(PREFIX)'/share/doc/egolens/NOTICE

dist: ## Make a tarball and a .deb in dist/
	rm -rf .build/root && mkdir -p dist
	$(MAKE) --no-print-directory install DESTDIR=.build/root PREFIX=/usr
	@scripts/package $(VERSION) .build/root dist

test: test-go test-wasm test-browser ## Run the tests: native, WebAssembly and in a browser

test-go test-long accuracy bench meanings env: export EGOLENS_ONNXRUNTIME := $(abspath $(RUNTIME))
test-go test-long env: export EGOLENS_PYMPI := $(PYMPI)/bin/python

test-go: $(PAGE) $(RUNTIME) $(PYMPI)/installed browser
	go test ./...

test-wasm:
	$(WASM) go test -exec '$(CURDIR)/scripts/run-wasm' ./shared/... ./wasm/...

test-browser: build browser
	cd frontend && npx playwright test

test-long: build $(PYMPI)/installed ## Run the slow tests too: kills, soaks, other browsers and the race detector
	@scripts/setup-tests '$(UNPACKED)' --long
	go test -race -tags $(TAGS),matprofile -timeout 1h ./...
	EGOLENS_LONG=1 go test -timeout 2h -p 1 ./...
	cd frontend && EGOLENS_LONG=1 npx playwright test

accuracy: $(PAGE) $(RUNTIME) ## Check accuracy on real footage against its floors; skips without that footage
	EGOLENS_ACCURACY=1 go test -p 1 -timeout 1h -v -run '^TestAccuracy' ./server ./server/internal/library

bench: build browser ## Time egolens beside its baselines; JOBS picks some (see bench/README.md)
	go run ./bench $(JOBS)

meanings: $(RUNTIME) ## Write the text vectors of the built-in code books, after a change to them
	go run ./server/meanings assets/codebooks/meanings.json

lint: $(GOLANGCI) $(VENV)/bin/mypy $(ENGINE) $(MODULES) ## Check Go (native and WebAssembly), TypeScript, Python and shell
	$(GOLANGCI) run ./...
	$(WASM) $(GOLANGCI) run ./shared/... ./wasm/...
	go run ./scripts/tstypes -check
	cd frontend && npx biome ci . && npx tsc
	$(VENV)/bin/ruff check $(PYTHON) && $(VENV)/bin/ruff format --check $(PYTHON)
	printf '%s\n' $(sort $(dir $(PYTHON))) | xargs -n 1 $(VENV)/bin/mypy --no-error-summary
	command -v shellcheck >/dev/null || scripts/install-packages shellcheck ShellCheck shellcheck
	shellcheck $$(find scripts -maxdepth 1 -type f) .ci/run bench/baseline/python

format: $(GOLANGCI) $(VENV)/bin/mypy $(MODULES) ## Format all code, and write the pages' types from Go's
	go run ./scripts/tstypes
	$(GOLANGCI) fmt ./...
	cd frontend && npx biome check --write .
	$(VENV)/bin/ruff format $(PYTHON)

env: $(RUNTIME) ## Print the settings that plain `go` commands need: eval "$(make -s env)"
	@sh -c 'export -p' | grep -E '^export (GOFLAGS|CGO_[A-Z]*|PATH|EGOLENS_[A-Z]*)='

clean: ## Remove everything built
	rm -rf .build bin lib dist assets/built/page frontend/generated frontend/node_modules

.build/system.mk: scripts/setup-system scripts/install-packages
	@mkdir -p $(@D)
	@scripts/setup-system '$(TOOLS)' > $@

browser:
	@scripts/setup-tests '$(UNPACKED)'

$(RUNTIME):
	@scripts/fetch-onnxruntime $(ONNXRUNTIME_VERSION) '$(TOOLS)' $@

$(GOLANGCI):
	GOFLAGS= CGO_ENABLED=0 GOBIN='$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

# python-environment makes the environment $(1), with the packages $(2).
define python-environment
python3 -c 'import ensurepip' 2>/dev/null || scripts/install-packages python3-venv python3 python
python3 -m venv '$(1)' && '$(1)/bin/pip' install --quiet $(2)
endef

$(VENV)/bin/mypy:
	$(call python-environment,$(VENV),$(PYTHON_LINTERS))

# A test has pympi read the Library's ELAN files.
$(PYMPI)/installed:
	$(call python-environment,$(PYMPI),pympi-ling==$(PYMPI_VERSION))
	touch $@

$(MODULES): frontend/package-lock.json
	cd frontend && npm ci --ignore-scripts --no-audit --no-fund

# wasm_exec.js must come from the toolchain that built the binary.
$(ENGINE): go.mod $(wildcard assets/codebooks/*) $(shell find shared wasm assets -name '*.go' ! -name '*_test.go')
	$(WASM) go build -ldflags '-s -w' -o $@ ./wasm
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" $(@D)

$(PAGE): $(ENGINE) $(MODULES) $(wildcard frontend/*.html frontend/*.ts) $(shell find frontend/src -type f)
	cd frontend && npx vite build --logLevel warn
