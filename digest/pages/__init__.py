"""From a page or an entry to the text of its article."""
