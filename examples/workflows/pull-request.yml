# Checks the citations that a pull request adds or changes.
name: Citations

on:
  pull_request:
  merge_group:

permissions: {}

concurrency:
  group: citations-${{ github.ref }}
  cancel-in-progress: true

jobs:
  citations:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write # comment
      security-events: write # upload-sarif
      actions: read # upload-sarif, in a private repository
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/citeguard-ci@COMMIT # zizmor: ignore[unpinned-uses] Put a commit id here and drop this comment.
        with:
          comment: true
          upload-sarif: true
