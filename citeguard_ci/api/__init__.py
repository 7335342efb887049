"""The public Python API. `citeguard_ci` exports its names."""
