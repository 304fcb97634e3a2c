#!/usr/bin/env bash
# Starts NATS and three servers on loopback, plays examples/borderlands with its client, and stops them all.
# usage: cluster.sh WITS
set -euo pipefail
wits=$1
example=$(dirname "$0")/../examples/borderlands
work=$(mktemp -d)
broker=
servers=()

stop() {
    ((${#servers[@]} == 0)) || kill "${servers[@]}" 2>/dev/null || true
    ((${#servers[@]} == 0)) || wait "${servers[@]}" || echo "A server did not drain." >&2
    [[ -z $broker ]] || { kill "$broker" && wait "$broker"; } || true
    rm -rf "$work"
}
trap stop EXIT

# await COMMAND...: repeats a command until it succeeds, for up to 30 s.
await() {
    for _ in $(seq 150); do
        ! "$@" >/dev/null 2>&1 || return 0
        sleep 0.2
    done
    tail -n 20 "$work"/*.log >&2
    return 1
}

is_ready() {
    local status
    status=$("$wits" status --nats "$url" --json) && [[ $status == *'"asleep"'* && ! $status =~ loading|unclaimed ]]
}

PATH=$PATH:/usr/sbin nats-server --addr 127.0.0.1 --port -1 --jetstream --store_dir "$work" >"$work/nats.log" 2>&1 &
broker=$!
await grep -q "Server is ready" "$work/nats.log"
url=nats://$(grep -oP 'client connections on \K.*' "$work/nats.log")
echo "NATS is at $url."

for number in 1 2 3; do
    "$wits" serve "$example" --nats "$url" >"$work/server$number.log" 2>&1 &
    servers+=($!)
done
await is_ready
node "$example/client.js" "$url"
echo
"$wits" status --nats "$url"
