#!/usr/bin/env python3
"""EASY backfilling, as a queue policy for allot:

    allot simulate traces/mixed.jsonl -L traces/machine.yaml --queue 'exec:python3 policies/easy.py'

Standard output is for allot. Print anything else to standard error.
"""
import json
import sys


def ask(**request):
    print(json.dumps(request), flush=True)
    return json.loads(sys.stdin.readline())


def schedule(line):
    """Starts jobs in order, protects the first that does not fit, and returns those behind it."""
    for place, key in enumerate(line):
        if not ask(drop_reservations=place == 0, start=[key])["started"] and ask(reserve=[key])["reserved"]:
            return line[place + 1:]
    return []


def main():
    waiting = {}  # by key, in the order of the queue
    while text := sys.stdin.readline():
        news = json.loads(text)
        for key in news["left"]:
            del waiting[key]
        for job in news["joined"]:
            waiting[job["key"]] = job
        if "order" in news:
            waiting = {key: waiting[key] for key in news["order"]}
        # Whatever fits beside the reservation starts; allot refuses the rest.
        print(json.dumps({"start": schedule(list(waiting)), "done": True}), flush=True)


if __name__ == "__main__":
    main()
