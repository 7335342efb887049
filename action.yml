name: citeguard-ci
description: Fail a pull request that adds a citation whose source does not say what the sentence says.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files or folders to check, one a line. By default, every tracked document.
  strict:
    description: Fail on warnings too (true or false). By default, as .citeguard.yaml says.
  report-only:
    description: Report findings without failing. A check that cannot be done still fails.
    default: "false"
  comment:
    description: Keep one comment on the pull request up to date. Needs the pull-requests write permission.
    default: "false"
  upload-sarif:
    description: Upload findings to code scanning. Needs the security-events write permission.
    default: "false"
  allow-hosts:
    description: Private hosts that may be read, separated by spaces, commas or line breaks.
  judge-preset:
    description: Judge with this provider's LLM (anthropic, ollama, openai or qwen) in place of the local model.
  judge-url:
    description: The base address of an OpenAI-compatible endpoint to judge with.
  judge-model:
    description: The LLM's name.
  judge-key:
    description: The LLM endpoint's key, from a secret.
  time-budget:
    description: Seconds after which the remaining citations are reported as not checked.
  shard:
    description: I/N, to check the I-th of N parts.
  merge:
    description: A folder of the shards' JSON reports, to join and deliver in place of checking.
  token:
    description: Fetches the base commit, writes the comment and uploads SARIF.
    default: ${{ github.token }}

outputs:
  citations:
    description: The number of citations in the report.
    value: ${{ steps.check.outputs.citations }}
  errors:
    description: The number of findings at error level.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of findings at warning level.
    value: ${{ steps.check.outputs.warnings }}
  ignored:
    description: The number of ignored citations.
    value: ${{ steps.check.outputs.ignored }}
  integrity-score:
    description: From 0 to 100, or empty when nothing was checked.
    value: ${{ steps.check.outputs.integrity-score }}
  json-report:
    description: The JSON report's path.
    value: ${{ steps.check.outputs.json-report }}
  sarif-report:
    description: The SARIF report's path.
    value: ${{ steps.check.outputs.sarif-report }}
  markdown-report:
    description: The Markdown report's path.
    value: ${{ steps.check.outputs.markdown-report }}
  html-report:
    description: The HTML report's path.
    value: ${{ steps.check.outputs.html-report }}

# Python always runs with -I, so that nothing is imported from the checked-out repository.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install citeguard-ci
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        cd "$RUNNER_TEMP"
        venv="$RUNNER_TEMP/citeguard-ci/venv"
        python="$venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$venv/Scripts/python.exe"; fi
        "$PYTHON" -I -m venv "$venv"
        "$python" -I -m pip install --quiet --no-compile --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: prepare
      name: Choose the caches
      shell: bash
      env:
        CITEGUARD_PYTHON: ${{ steps.install.outputs.python }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ALLOW_HOSTS: ${{ inputs.allow-hosts }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
      run: |
        "$CITEGUARD_PYTHON" -I -m citeguard_ci.action prepare

    - id: restore-models
      if: steps.prepare.outputs.models-prefix != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.models-path }}
        key: ${{ steps.prepare.outputs.models-prefix }}
        restore-keys: ${{ steps.prepare.outputs.models-prefix }}

    - id: restore-sources
      if: steps.prepare.outputs.sources-key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.sources-path }}
        key: ${{ steps.prepare.outputs.sources-key }}
        restore-keys: |
          ${{ steps.prepare.outputs.sources-prefix }}
          citeguard-ci-sources-

    - id: check
      name: Check the citations
      shell: bash
      env:
        CITEGUARD_PYTHON: ${{ steps.install.outputs.python }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        # Windows would otherwise prefer a git.exe in the checked-out repository.
        NoDefaultCurrentDirectoryInExePath: "1"
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_REPORT_ONLY: ${{ inputs.report-only }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        INPUT_ALLOW_HOSTS: ${{ inputs.allow-hosts }}
        INPUT_JUDGE_PRESET: ${{ inputs.judge-preset }}
        INPUT_JUDGE_URL: ${{ inputs.judge-url }}
        INPUT_JUDGE_MODEL: ${{ inputs.judge-model }}
        INPUT_JUDGE_KEY: ${{ inputs.judge-key }}
        INPUT_TIME_BUDGET: ${{ inputs.time-budget }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        "$CITEGUARD_PYTHON" -I -m citeguard_ci.action check

    - id: save-models
      if: >-
        always() && steps.check.outputs.models-key != '' && steps.prepare.outputs.models-path != ''
        && steps.check.outputs.models-key != steps.restore-models.outputs.cache-matched-key
      continue-on-error: true
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.models-path }}
        key: ${{ steps.check.outputs.models-key }}

    - id: save-sources
      if: always() && steps.prepare.outputs.sources-key != ''
      continue-on-error: true
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.sources-path }}
        key: ${{ steps.prepare.outputs.sources-key }}

    - id: upload
      if: always() && steps.check.outputs.sarif-category != ''
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.check.outputs.sarif-report }}
        category: ${{ steps.check.outputs.sarif-category }}
        token: ${{ inputs.token }}

    - name: Explain a refused upload
      if: always() && steps.upload.outcome == 'failure'
      shell: bash
      run: |
        echo "::warning title=citeguard-ci::SARIF was not uploaded. It needs the permission security-events: write, and Code Security in a private repository. The job summary has the findings."
