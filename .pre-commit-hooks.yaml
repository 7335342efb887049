# Flags are in `entry` because a user's `args` replace a hook's own.
# `require_serial` keeps to one process, and so one copy of the model.
# `verbose` shows warnings, which pre-commit hides when a hook passes.
# pre-merge-commit is left out: git has not recorded the other parent by then, so everything
# merged in would look new.
- id: citeguard-ci
  name: citeguard-ci
  description: Check that the sources of new citations say what the sentences say.
  entry: citeguard-ci check --hook
  language: python
  files: '(?i)\.(md|markdown|mdx|txt|rst|adoc|asciidoc|ipynb)$'
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: citeguard-ci-offline
  name: citeguard-ci (offline)
  description: Check new citations without the network, from the cache and repository files.
  entry: citeguard-ci check --hook --offline
  language: python
  files: '(?i)\.(md|markdown|mdx|txt|rst|adoc|asciidoc|ipynb)$'
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
