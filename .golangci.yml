version: "2"
run:
  timeout: 15m
  build-tags: [valhalla, install, remote, screenshots]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # It has already failed the test if the call was not refused.
        - (*github.com/pacer-coach/pacer/internal/app/apptest.Pacer).Refuses
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Messages of domain.Error are sentences shown to the athlete.
      - linters: [revive]
        text: "^error-strings"
      - linters: [gocognit]
        path: _test\.go
      # These vocabularies and their tests hold French, German and Spanish.
      - linters: [misspell]
        path: internal/training/(workout|safety|fuel)/
      # The signature is apptest.Each's, whether or not a test needs t.
      - linters: [revive]
        text: "parameter 't' seems to be unused"
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/pacer-coach/pacer]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
