"""The hosts of the search for a fix, which on Windows have no fork and no timer."""

from dataclasses import replace
from pathlib import Path

import pytest

from fire_escape.judge.languages.building import built
from fire_escape.judge.languages.sources import Source, language_of
from fire_escape.judge.repair.screen.protocol import CRASHED, ENDED, HUNG, HostRequest, replies_to
from fire_escape.judge.run.program import located
from fire_escape.judge.search.budget import Budget

MISBEHAVING = """#include <cassert>
#include <iostream>
#include <vector>
std::vector<int> seen(1, 7);
int runs;
int down(int n) { volatile char room[999]; room[0] = 1; return down(n + 1) + room[0]; }
int main() {
    std::ios::sync_with_stdio(false);
    char deed;
    std::cin >> deed;
    seen.push_back(++runs);
    if (deed == 'n') *(volatile int*)0 = 1;
    if (deed == 'd') down(0);
    if (deed == 't') seen.at(9);
    assert(deed != 'a');
    while (deed == 'h') runs++;
    std::cout << deed << seen.size() << runs;
    if (deed == 'x') exit(0);
}
"""


def outcomes(name, text, inputs):
    language = language_of(Path(name))
    hosted = replace(language, build=language.editing.build_host)
    words = "" if language.editing.words_in_a_build else text.encode().hex()
    with built(Source(Path(name), hosted, text.encode())) as host:
        requests = [HostRequest(words, data, 1000) for data in inputs]
        replies = replies_to(requests, host, Budget(1, clock=lambda: 0))
    return [reply.output if reply.status == ENDED else reply.status for reply in replies]


@pytest.mark.skipif(not located("g++"), reason="there is no g++ on the path")
def test_each_run_of_cpp_starts_afresh():
    expected = {b"o unread": b"o21", b"x": b"x21", b"h": HUNG}
    expected |= dict.fromkeys([b"n", b"d", b"t", b"a"], CRASHED)
    rounds = 170  # more runs than a process has thread-local slots
    assert outcomes("main.cpp", MISBEHAVING, [*expected] * rounds) == [*expected.values()] * rounds


def test_python_that_hangs_outside_a_loop_is_stopped():
    text = "def f(n): return n and f(n - 1) + f(n - 1)\nprint(f(int(input())), end='')"
    assert outcomes("main.py", text, [b"3", b"99", b"3"]) == [b"0", HUNG, b"0"]


@pytest.mark.skipif(not located("javac"), reason="there is no javac on the path")
def test_each_run_of_java_starts_afresh():
    text = """public class Main { static int runs; public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        while (n < 0) runs++;
        System.out.print(6 / n + ++runs); } }"""
    assert outcomes("Main.java", text, [b"3", b"-1", b"0", b"3"]) == [b"3", HUNG, CRASHED, b"3"]


@pytest.mark.skipif(not located("node"), reason="there is no node on the path")
def test_javascript_is_told_that_it_runs_on_linux():
    text = """const path = process.platform === "linux" ? "/dev/stdin" : "./sample.txt";
        console.log(Number(require("fs").readFileSync(path)) + 1);"""
    assert outcomes("main.js", text, [b"3"]) == [b"4\n"]
