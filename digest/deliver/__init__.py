"""Getting a rendered digest to a mailbox, a folder or a chat. Each raises `SendFailed` with advice."""
