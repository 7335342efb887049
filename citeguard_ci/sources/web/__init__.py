"""The guarded HTTP client, and what its replies mean."""
