"""Starts Firefox and relays one JSON command per line to it, from inside its network namespace."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path


def receive(stream):
    length = b""
    while (digit := stream.read(1)) not in (b":", b""):
        length += digit
    return stream.read(int(length))


def main(program, profile):
    flags = ["--headless", "--no-remote", "--marionette", "--remote-allow-system-access"]
    firefox = subprocess.Popen(
        [program, *flags, "--profile", profile], stdin=subprocess.DEVNULL, stdout=sys.stderr
    )
    port = Path(profile, "MarionetteActivePort")
    while not (port.exists() and port.read_text()):
        if firefox.poll() is not None:
            sys.exit("Firefox did not start.")
        time.sleep(0.05)
    with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
        stream = connection.makefile("rb")
        receive(stream)  # its greeting
        for number, line in enumerate(sys.stdin):
            message = json.dumps([0, number, *json.loads(line)]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            print(json.dumps(json.loads(receive(stream))[2:]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
