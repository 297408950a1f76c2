"""Keeps a process to 127.0.0.1: any other address is refused before a packet is sent, and logged.

The log matters, because Dask catches errors from its sockets and tries something else.
"""

import sys

HOST = "127.0.0.1"


def foreign_host(event, args):
    """The host that an audit event names, unless that is allowed."""
    if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"):
        # The address of a Unix socket is a path.
        host = args[1][0] if isinstance(args[1], tuple) else HOST
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = args[0]
    else:
        return None
    return None if host == HOST else repr(host)


def guard(log):
    def hook(event, args):
        if host := foreign_host(event, args):
            with open(log, "a") as file:
                print(event, host, file=file)
            raise RuntimeError(f"{event} of {host}: tests may use {HOST} alone")

    sys.addaudithook(hook)
