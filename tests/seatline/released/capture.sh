#!/bin/bash
# Keeps a small site as a release stores it, for the upgrade tests: capture.sh BINARY FOLDER
# Needs curl, jq, python3 and faketime.
set -euo pipefail
binary=$1 folder=$2 scratch=$(mktemp -d) address=127.0.0.1:18475
export SEATLINE_DATA=$scratch/data SEATLINE_LISTEN=$address SEATLINE_PUBLIC_URL=https://line.example.com
export SEATLINE_SECRET=a-fixed-secret-for-the-upgrade-tests
key=$("$binary" key create --name released)
api() { curl -fsS --retry 9 --retry-connrefused "$address/api/v1$1" -H "Authorization: Bearer $key" "${@:2}"; }
add() { api "$@" >/dev/null; }
serve() { "$@" "$binary" serve >/dev/null 2>&1 & server=$!; add /lists 2>/dev/null; }
serve_ahead() { serve env LD_PRELOAD="$(faketime now printenv LD_PRELOAD)" FAKETIME=+50y DONT_FAKE_MONOTONIC=1; }
stop() { kill "$server"; wait "$server"; }
trap 'kill "$server" 2>/dev/null; rm -r "$scratch"' EXIT

# The offer and the token are made fifty years ahead, so that the tests do not outlive them.
serve_ahead
add /lists -d '{"slug": "gig", "name": "The gig", "preset": "event"}'
add /lists/gig/pools -d '{"code": "floor", "capacity": 1}'
for name in di ed flo; do add /lists/gig/entries -d "{\"email\": \"$name@example.org\"}"; done
add /lists/gig/entries/ent_1_1/cancel -d '{"reason": "Unwell"}'
stop

serve env
add /lists -d '{"slug": "orbit", "name": "Orbit", "preset": "launch"}'
add /lists/orbit/entries -d '{"email": "ann@example.org", "name": "Ann O’Neil", "metadata": {"team": "red"}}'
code=$(api /lists/orbit/entries -d '{"email": "ben@example.org"}' | jq -r .referral_code)
add /lists/orbit/entries -d "{\"email\": \"cy@example.org\", \"referred_by\": \"$code\"}"
add /lists -d '{"slug": "fall", "name": "Fall", "preset": "term", "time_zone": "America/New_York"}'
add /lists/fall/pools -d '{"code": "101", "course": "CS 101", "capacity": 1, "credits": 4,
  "meetings": [{"days": ["mon"], "start": "10:00", "end": "10:50"}]}'
add /lists/fall/pools -d '{"code": "201", "course": "CS 201", "capacity": 9, "prerequisites": "CS 100"}'
for name in gus hal; do
  add /lists/fall/people/$name -X PUT -d "{\"email\": \"$name@example.org\", \"groups\": [\"senior\"]}"
  add /lists/fall/entries -d "{\"person\": \"$name\", \"pools\": [\"101\"], \"wait\": true}"
done
answers=$(for path in /lists/{orbit,gig,fall}/{entries,pools} /lists/gig/entries/ent_1_{1,2}/events /lists/fall/people/gus; do
  api "$path" | jq -c --arg path "$path" '{($path): .}'
done | jq -cs add)
offer=$(api '/outbox?to=ed@example.org' | jq -r '.items[].text' | grep -om1 '/offer/[[:alnum:]_-]*')
stop

rm -f "$folder/backup.tar.gz"
"$binary" backup "$folder/backup.tar.gz"
python3 - "$SEATLINE_DATA/seatline.db" >"$folder/rows.sql" <<'END'
import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
for (table,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
    columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
    cells = [f"iif(typeof({name}) = 'blob', 'unhex(''' || hex({name}) || ''')', quote({name}))" for name in columns]
    rows = [f"  ({', '.join(row)})" for row in database.execute(f"SELECT {', '.join(cells)} FROM {table}")]
    if rows:
        print(f"INSERT INTO {table} ({', '.join(columns)}) VALUES", ",\n".join(rows) + ";", sep="\n")
END

serve_ahead
token=$(api /lists/fall/sign-in -d '{"person": "gus"}' | jq -r .token)
jq -cn --arg key "$key" --arg token "$token" --arg offer "$offer" --argjson answers "$answers" '$ARGS.named' \
  >"$folder/seen.json"
