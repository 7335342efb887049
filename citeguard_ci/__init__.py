"""Stop commits that add a citation whose source does not say what the sentence says.

Only the names in `__all__` are public. Every submodule is private and may change.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
