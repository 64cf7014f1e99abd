"""Drops the file that its argument names on the Lamina window, by the XDND protocol."""
import sys
from pathlib import Path

from Xlib import X, Xatom, display
from Xlib.protocol import event

server = display.Display()
atom = server.intern_atom
root = server.screen().root
target = next(window for window in root.query_tree().children if window.get_full_property(atom("XdndAware"), 0))
source = root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)


def send(kind, *data):
    target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *data])))
    server.flush()


send("XdndEnter", 5 << 24, atom("text/uri-list"), Xatom.STRING, 0)
send("XdndPosition", 0, 400 << 16 | 300, X.CurrentTime, atom("XdndActionCopy"))
send("XdndDrop", 0, X.CurrentTime, 0, 0)
while (asked := server.next_event()).type != X.SelectionRequest:
    pass
asked.requestor.change_property(asked.property, asked.target, 8, Path(sys.argv[1]).as_uri().encode() + b"\r\n")
names = ("time", "requestor", "selection", "target", "property")
asked.requestor.send_event(event.SelectionNotify(**{name: getattr(asked, name) for name in names}))
while server.next_event().type != X.ClientMessage:
    pass
