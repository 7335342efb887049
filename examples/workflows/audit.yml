# Checks every citation once a week, because sources change and disappear.
name: Citation audit

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions: {}

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      security-events: write # upload-sarif
      actions: read # upload-sarif, in a private repository
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: citations
        uses: OWNER/citeguard-ci@COMMIT # zizmor: ignore[unpinned-uses] Put a commit id here and drop this comment.
        with:
          upload-sarif: true
          time-budget: 3000
      - if: ${{ !cancelled() && steps.citations.outputs.html-report }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: citation-report
          path: ${{ steps.citations.outputs.html-report }}
