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
