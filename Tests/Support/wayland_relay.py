"""Relays one Wayland client to a compositor, and hangs up as soon as the client sends some text.

Usage: wayland_relay.py SOCKET COMPOSITOR_SOCKET TEXT
"""

import os
import select
import socket
import sys

path, compositor_path, text = sys.argv[1:]
listener = socket.socket(socket.AF_UNIX)
listener.bind(path + ".new")
listener.listen()
# The socket appears under its name only once it takes connections.
os.rename(path + ".new", path)
client, _ = listener.accept()
compositor = socket.socket(socket.AF_UNIX)
compositor.connect(compositor_path)
while True:
    for source in select.select([client, compositor], [], [])[0]:
        data, descriptors, _, _ = socket.recv_fds(source, 65536, 28)
        if not data or text.encode() in data:
            sys.exit()
        socket.send_fds(compositor if source is client else client, [data], descriptors)
