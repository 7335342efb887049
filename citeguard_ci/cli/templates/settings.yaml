# Settings for citeguard-ci. Every key is optional.
version: 1

# Which documents to check, in .gitignore syntax. The default is all of them.
# include: [docs/, README.md]
# exclude: [CHANGELOG.md, "vendor/"]

# Sources that are never fetched: a host, or the start of an address. They are counted as ignored.
# ignore_urls: [example.com, "https://wiki.example.org/private/"]

# Each rule can be an error, a warning or off.
# rules:
#   unsupported: warning
#   partially-supported: off

# Fail on warnings too.
# strict: true
