"""A digest in each of its forms: page, mail, Markdown, text, JSON, chat, Atom and terminal."""
