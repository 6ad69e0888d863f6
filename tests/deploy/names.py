"""Stands in for Docker's DNS, which gives the proxy the replicas' addresses."""

import socket
import socketserver
import struct
import threading
from contextlib import contextmanager


@contextmanager
def name_server(addresses):
    """Answers every A query with the addresses. Yields its port."""

    class Answer(socketserver.BaseRequestHandler):
        def handle(self):
            query, link = self.request
            question = query[12 : query.index(0, 12) + 5]
            found = addresses if question[-4:-2] == b"\0\1" else []
            header = query[:2] + struct.pack("!5H", 0x8580, 1, len(found), 0, 0)
            record = struct.pack("!3HIH", 0xC00C, 1, 1, 0, 4)
            records = b"".join(record + socket.inet_aton(address) for address in found)
            link.sendto(header + question + records, self.client_address)

    with socketserver.UDPServer(("127.0.0.1", 0), Answer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
