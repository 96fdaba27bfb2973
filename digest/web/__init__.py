"""The web pages, the JSON API, and the endpoints for monitoring."""
