"""The JSON API, a blueprint for each of its parts. `openapi.yaml` describes it."""
