version: 1
include: [docs/]
exclude: [docs/old/]
ignore_urls: [example.com]
rules:
  unsupported: warning
  uncertain: off
strict: true
all_links: true
id_pattern: 'KB-\d+'
