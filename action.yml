name: citeguard-ci
description: Fail a pull request that adds a citation whose source does not say what the sentence says.
branding:
  icon: check-square
  color: green

inputs:
  strict:
    description: Fail on warnings too.
    default: "false"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install citeguard-ci
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/citeguard-ci"
        "$RUNNER_TEMP/citeguard-ci/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Check the pull request's citations
      shell: bash
      env:
        CITEGUARD_STRICT: ${{ inputs.strict }}
      # HEAD is GitHub's test merge, so its first parent is the base.
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --no-tags --depth=2 origin "$(git rev-parse HEAD)"
        fi
        "$RUNNER_TEMP/citeguard-ci/bin/citeguard-ci" check --base HEAD^1 --format github
