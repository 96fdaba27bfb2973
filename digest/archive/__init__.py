"""The one query layer, behind the commands, the web pages, the JSON API and `digest.Archive`."""
