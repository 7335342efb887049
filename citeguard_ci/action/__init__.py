"""The steps of `action.yml`. Internal: the Action's inputs and outputs are the interface."""
