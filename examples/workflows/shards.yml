# Audits a large repository in four jobs. The last job gives the one result.
name: Sharded citation audit

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions: {}

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: citations
        uses: OWNER/citeguard-ci@COMMIT # zizmor: ignore[unpinned-uses] Put a commit id here and drop this comment.
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          report-only: true
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: citations-${{ matrix.shard }}
          path: ${{ steps.citations.outputs.json-report }}

  merge:
    needs: shard
    # A skipped job would count as passed. With a part missing, this one fails.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      security-events: write # upload-sarif
      actions: read # upload-sarif, in a private repository
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: citations-*
          path: ${{ runner.temp }}/parts
      - uses: OWNER/citeguard-ci@COMMIT # zizmor: ignore[unpinned-uses] Put a commit id here and drop this comment.
        with:
          merge: ${{ runner.temp }}/parts
          upload-sarif: true
