# Runs the citeguard-ci on your PATH. To have pre-commit install it, see its README.
- repo: local
  hooks:
    - id: citeguard-ci
      name: citeguard-ci
      entry: citeguard-ci check --hook
      language: system
      files: '(?i)\.(md|markdown|mdx|txt|rst|adoc|asciidoc|ipynb)$'
      require_serial: true
      verbose: true
      stages: [pre-commit, pre-push, manual]
