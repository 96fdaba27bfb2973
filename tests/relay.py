"""A TCP relay on loopback, which records what passes and can cut it short."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Relay(ThreadingTCPServer):
    """`sent` is what clients said, and `received` counts the bytes back. Past `allowance`, it hangs up."""

    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Passing)
        self.target, self.port = target, self.server_address[1]
        self.sent, self.received, self.allowance = b"", 0, float("inf")
        self.comes_back = False
        self.objection = lambda command: None  # an answer to give in the IMAP server's place

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Passing(BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.target)) as server:
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(16384):
                if ready is client:
                    relay.sent += data
                    if answer := relay.objection(data):
                        client.sendall(b"%s %s\r\n" % (data.split()[0], answer))
                    else:
                        server.sendall(data)
                    continue
                relay.received += len(data)
                if relay.received > relay.allowance:
                    relay.allowance = float("inf") if relay.comes_back else relay.allowance
                    return
                client.sendall(data)
