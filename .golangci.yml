version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - depguard
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        shared-is-portable:
          files: ["${base-path}/shared/**"]
          deny:
            - { pkg: syscall/js, desc: shared runs natively too }
            - { pkg: egolens/server, desc: shared runs in the browser too }
            - { pkg: egolens/wasm, desc: shared runs natively too }
        server-and-studio-meet-in-shared:
          files: ["${base-path}/server/**", "!$test"]
          deny:
            - { pkg: egolens/wasm, desc: move what both need to shared }
        studio-is-portable:
          files: ["${base-path}/wasm/**"]
          deny:
            - { pkg: egolens/server, desc: move what both need to shared }
        three-users-of-javascript:
          files: ["${base-path}/wasm/*/**", "!**/wasm/bridge/**", "!**/wasm/indexeddb/**", "!**/wasm/socket/**"]
          deny:
            - { pkg: syscall/js, desc: the rest of the Studio is tested natively }
        one-user-of-echo:
          files: ["!**/internal/web/**", "!$test"]
          deny:
            - { pkg: github.com/labstack/echo, desc: only web has routes }
        web-is-outermost:
          files: ["**/internal/**", "!**/internal/web/**", "!$test"]
          deny:
            - { pkg: egolens/server/internal/web, desc: only the commands use web }
        one-user-of-sql:
          files: ["!**/internal/library/store/**", "!$test", "!${base-path}/bench/**"]
          deny:
            - { pkg: database/sql, desc: only the Library's store runs SQL }
            - { pkg: github.com/mattn/go-sqlite3, desc: only the Library's store runs SQL }
        one-user-of-opencv:
          files: ["!**/internal/media/vision/**"]
          deny:
            - { pkg: gocv.io/x/gocv, desc: only vision uses gocv }
        one-user-of-onnxruntime:
          files: ["!**/internal/network/inference/**"]
          deny:
            - { pkg: github.com/yalue/onnxruntime_go, desc: only inference uses ONNX Runtime }
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [egolens]
