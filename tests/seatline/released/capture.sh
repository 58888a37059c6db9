#!/bin/bash
# Keeps a small site as a release stores it, for the upgrade tests: capture.sh BINARY FOLDER
# Needs curl, jq, openssl, python3 and faketime. It fills every table but the one that counts failed sign-ins.
set -euo pipefail
binary=$1 folder=$2 scratch=$(mktemp -d) address=127.0.0.1:18475
export SEATLINE_DATA=$scratch/data SEATLINE_LISTEN=$address SEATLINE_PUBLIC_URL=https://line.example.com
export SEATLINE_SECRET=a-fixed-secret-for-the-upgrade-tests
# Webhooks and texts go to the server itself, which refuses them.
export SEATLINE_WEBHOOK_NETWORKS=127.0.0.1 SEATLINE_TWILIO_BASE_URL=http://$address SEATLINE_TWILIO_FROM=+14155550100
export SEATLINE_TWILIO_ACCOUNT_SID=AC00000000000000000000000000000000 SEATLINE_TWILIO_AUTH_TOKEN=token
ahead=(env LD_PRELOAD="$(faketime now printenv LD_PRELOAD)" FAKETIME=+50y DONT_FAKE_MONOTONIC=1)
key=$("$binary" key create --name released)
api() { curl -fsS --retry 9 --retry-connrefused "$address/api/v1$1" -H "Authorization: Bearer $key" "${@:2}"; }
add() { api "$@" >/dev/null; }
serve() { "$@" "$binary" serve >/dev/null 2>&1 & server=$!; add /lists 2>/dev/null; }
browse() { curl -fsS -b "$scratch/cookies" -c "$scratch/cookies" "$address${1#"$SEATLINE_PUBLIC_URL"}" "${@:2}"; }
stop() { kill "$server"; wait "$server"; }
trap 'kill "$server" 2>/dev/null; rm -r "$scratch"' EXIT

# Whatever expires is made fifty years ahead, and the lists keep everything, so that the tests outlive nothing.
list() { add /lists -d "$(jq -c '.settings += {keep_unconfirmed: null, keep_ended: null, keep_joined: null}' <<<"$1")"; }

serve "${ahead[@]}"
list '{"slug": "gig", "name": "The gig", "preset": "event"}'
add /lists/gig/pools -d '{"code": "floor", "capacity": 1}'
for name in di ed flo; do add /lists/gig/entries -d "{\"email\": \"$name@example.org\"}"; done
hook=$(api /lists/gig/webhooks -d "{\"url\": \"http://$address/hook\", \"events\": [\"entry.cancelled\"]}" | jq -r .id)
cancelled=$(api /lists/gig/entries/ent_1_1/cancel -H 'Idempotency-Key: once' -d '{"reason":"Unwell"}')
deliveries=/lists/gig/webhooks/$hook/deliveries
until api "$deliveries" | jq -e '.items[0].attempts > 0' >/dev/null; do sleep 0.1; done
add "/lists/gig/webhooks/$hook" -X PATCH -d '{"active": false}'

# Sam has a role on one list and has yet to choose a password. An upload waits at its preview.
browse "$("${ahead[@]}" "$binary" staff add --email rae@example.org --name rae --role owner)" -d 'password=plum kettle orbit sash'
invitation=$("${ahead[@]}" "$binary" staff add --email sam@example.org --name sam --role none)
csrf=$(browse /staff | grep -oPm1 'name="csrf" value="\K[^"]*')
browse /staff/lists/gig/team -d "csrf=$csrf&name=sam&email=sam@example.org&role=viewer"
upload=$(printf 'Email,Name\numa@example.org,Uma\n' |
  browse "/staff/lists/gig/files?csrf=$csrf" -F kind=entries -F 'file=@-;filename=late.csv' -w '%header{location}')
until [[ $(browse "$upload") == *'What this file would do'* ]]; do sleep 0.1; done

list '{"slug": "school", "name": "School", "preset": "admissions"}'
for code in oak elm; do add /lists/school/pools -d "{\"code\": \"$code\", \"capacity\": 1}"; done
for name in Ivy Jo Kit; do
  add /lists/school/entries -d "{\"email\": \"pat@example.org\", \"applicant\": \"$name\", \"choices\": [\"oak\", \"elm\"],
    \"priority_reason\": \"sibling\", \"application_id\": \"A-$name\", \"weight\": 2}"
done
for step in draw draw/close draw/run; do add /lists/school/$step -d '{}'; done
stop

serve env
list '{"slug": "orbit", "name": "Orbit", "preset": "launch", "settings": {"fields": [{"key": "team", "label": "Team"}]}}'
add /lists/orbit/templates/waiting -X PUT -d '{"subject": "Aboard", "heading": "Hello", "body": "You are #{{ position }}."}'
add /lists/orbit/entries -d '{"email": "ann@example.org", "name": "Ann O’Neil", "metadata": {"team": "red"}}'
code=$(api /lists/orbit/entries -d '{"email": "ben@example.org", "utm": {"source": "news"}}' | jq -r .referral_code)
add /lists/orbit/entries -d "{\"email\": \"cy@example.org\", \"referred_by\": \"$code\"}"

list '{"slug": "fall", "name": "Fall", "preset": "term", "time_zone": "America/New_York"}'
add /lists/fall/pools -d '{"code": "101", "course": "CS 101", "capacity": 1, "credits": 4,
  "meetings": [{"days": ["mon"], "start": "10:00", "end": "10:50"}]}'
add /lists/fall/pools -d '{"code": "201", "course": "CS 201", "capacity": 9, "prerequisites": "CS 100",
  "reserved": [{"group": "senior", "seats": 2}]}'
for name in gus hal; do
  add /lists/fall/people/$name -X PUT -d "{\"email\": \"$name@example.org\", \"groups\": [\"senior\"]}"
  add /lists/fall/entries -d "{\"person\": \"$name\", \"pools\": [\"101\"], \"wait\": true}"
done
add /lists/fall/people/hal/overrides -d '{"rule": "prerequisite", "pool": "201"}'

list '{"slug": "diner", "name": "Diner", "preset": "restaurant", "settings": {"longest_stay": null}}'
add /lists/diner/text-templates/offer -X PUT -d '{"body": "Your table is ready."}'
for code in t1 t2; do add /lists/diner/pools -d "{\"code\": \"$code\", \"capacity\": 1, \"counts\": \"parties\", \"max_party\": 2}"; done
add /lists/diner/pools -d '{"code": "both", "capacity": 1, "counts": "parties", "max_party": 4, "combines": ["t1", "t2"]}'
add /lists/diner/entries -d '{"name": "Lu", "party_size": 4, "accessibility_needs": "Step-free"}'
add /lists/diner/entries/ent_5_1/seat -d '{}'
add /lists/diner/entries -d '{"name": "Mo", "phone": "+14155550123", "party_size": 2}'
signature=$(printf %s "$SEATLINE_PUBLIC_URL/sms/inboundBodySTOPFrom+14155550123" | openssl sha1 -hmac token -binary | base64)
browse /sms/inbound -H "X-Twilio-Signature: $signature" -d 'Body=STOP&From=%2B14155550123' >/dev/null

# Its draw is closed and has not been run. Its webhook is off, and is owed one event.
list '{"slug": "raffle", "name": "Raffle", "preset": "event"}'
add /lists/raffle/pools -d '{"code": "prize", "capacity": 1}'
add /lists/raffle/draw -d '{}'
for name in ned oz pia; do add /lists/raffle/entries -d "{\"email\": \"$name@example.org\"}"; done
hook=$(api /lists/raffle/webhooks -d '{"url": "https://hooks.example.com", "events": ["entry.erased"]}')
add "/lists/raffle/webhooks/$(jq -r .id <<<"$hook")" -X PATCH -d '{"active": false}'
add /lists/raffle/entries/ent_6_3/erase -d '{}'
add /lists/raffle/draw/close -d '{}'

list '{"slug": "gone", "name": "Gone", "preset": "launch", "settings": {"scratch": true}}'
add /lists/gone -X DELETE

paths=(
  /lists/{orbit,gig,fall,school,diner,raffle}{,/entries,/pools,/activity} /lists/{school,raffle}/draw
  /lists/gig/entries/ent_1_{1,2}/events /lists/fall/people/{gus,hal} /lists/raffle/webhooks
  /lists/orbit/{templates/waiting,entries?metadata.team=red} /lists/diner/text-templates/offer "$deliveries"
)
answers=$(for path in "${paths[@]}"; do api "$path" | jq -c --arg path "$path" '{($path): .}'; done | jq -cs add)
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

serve "${ahead[@]}"
token=$(api /lists/fall/sign-in -d '{"person": "gus"}' | jq -r .token)
jq -cn --arg key "$key" --arg token "$token" --arg offer "$offer" --argjson hook "$hook" --argjson answers "$answers" \
  --argjson cancelled "$cancelled" --arg invitation "$invitation" --arg upload "$upload" '$ARGS.named' >"$folder/seen.json"
