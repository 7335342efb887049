- repo: $url
  rev: $revision
  hooks:
    - id: citeguard-ci
