"""Joins the stages. The command line, the Python API and the servers are thin callers of this package."""
