"""`serve --network`, between two network namespaces that the test makes and joins."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

REFEREE, PLAYER = "192.0.2.1", "192.0.2.2"
ASK = """
import sys, httpx
with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
    for url in sys.argv[1:]:
        try:
            print(client.get(url).status_code)
        except httpx.ConnectError:
            print("refused")
"""


def ip(words):
    subprocess.run(["ip", *words.split()], check=True, capture_output=True)


@pytest.fixture
def hosts():
    """For each of two hosts with no other link, the command that runs Python there."""
    if not shutil.which("ip"):
        pytest.skip("It needs iproute2.")
    one, other = names = [f"lifepath-{os.getpid()}-{end}" for end in "ab"]
    with ExitStack() as made:
        try:
            for name in names:
                ip(f"netns add {name}")
                made.callback(ip, f"netns del {name}")
            ip(f"-n {one} link add table type veth peer name table netns {other}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"No network namespace can be made: {error.stderr.decode()}")
        for name, address in zip(names, (REFEREE, PLAYER), strict=True):
            ip(f"-n {name} address add {address}/30 dev table")
            ip(f"-n {name} link set table up")
            ip(f"-n {name} link set lo up")
        yield [["ip", "netns", "exec", name, sys.executable] for name in names]


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        ([], ["refused"] * 4),
        (["--network"], ["403", "403", "200", "200"]),
        (["--network", REFEREE], ["403", "403", "200", "200"]),
    ],
)
def test_another_host_is_served_only_with_the_token(hosts, options, answers):
    referee, player = hosts
    command = [*referee, "-m", "lifepath", "serve", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            tail = re.search(r":1105/(\S*)", server.stdout.readline())[1]
            paths = ["api/roster", "?token=wrong", tail, "api/roster"]  # the last has the cookie
            urls = [f"http://{REFEREE}:1105/{path}" for path in paths]
            asked = subprocess.check_output([*player, "-c", ASK, *urls], encoding="utf-8")
        finally:
            server.kill()
    assert asked.split() == answers
