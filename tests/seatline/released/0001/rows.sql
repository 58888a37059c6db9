INSERT INTO site (name, value) VALUES
  ('secret_fingerprint', unhex('8D6113901AD5C431856AEB153EA8C8EE'));
INSERT INTO backups (id, scheduled, taken_at, proven_at) VALUES
  (1, 0, 1798189071203, 1798189071233);
INSERT INTO api_keys (id, name, hash, created_at) VALUES
  (1, 'released', unhex('AD0455F9028F3F1346852D790AF1535467A006D4E1ED11EC3D694074394F282B'), 1798189068321);
INSERT INTO lists (id, slug, name, preset, time_zone, settings, salt, created_at, version, batch_id, entry_count, event_count, unsettled, due_at, written_at) VALUES
  (1, 'gig', 'The gig', 'event', 'UTC', '{"open":true,"opens_at":null,"walk_in":true,"on_free_seat":"offer","paused":false,"awaiting_draw":false,"offer_window":"48h","max_offers":1,"on_decline":"exit","confirm":"email","spots_per_referral":0,"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name","party_size","pools","wants"],"description":null,"consent_text":null,"accent_color":null}', unhex('6C289A1721866F0F6D8DA7A41E7E2A3D'), 3374989069369, 6, 4522312287734860308, 3, 10, 0, 3375161869503, 3374989069503),
  (2, 'orbit', 'Orbit', 'launch', 'UTC', '{"open":true,"opens_at":null,"walk_in":false,"on_free_seat":"manual","paused":false,"awaiting_draw":false,"offer_window":"7d","max_offers":3,"on_decline":"exit","confirm":"email","spots_per_referral":5,"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name"],"description":null,"consent_text":"Email me news about the launch as well.","accent_color":null}', unhex('1A2057EDCB116DFFFF0DF8C16C652E11'), 1798189070551, 4, 1942969689248561008, 3, 9, 0, NULL, 1798189070673),
  (3, 'fall', 'Fall', 'term', 'America/New_York', '{"open":true,"opens_at":null,"walk_in":true,"on_free_seat":"admit","paused":false,"awaiting_draw":false,"offer_window":"24h","max_offers":1,"on_decline":"exit","confirm":"sign_in","spots_per_referral":0,"fit":"skip","activation_url":null,"wait":false,"one_entry_per":"course","any_pool":false,"ask_for":["name"],"description":null,"consent_text":null,"accent_color":null}', unhex('54FDABF2F17980C2544F0D5C509F2A4F'), 1798189070694, 7, -8223700750966861602, 2, 9, 0, NULL, 1798189070821);
INSERT INTO batches (list_id, version, batch_id, touched) VALUES
  (1, 1, -2761121224005081575, '{"pools":[],"people":[],"entries":[]}'),
  (1, 2, 4745198042417449132, '{"pools":[1],"people":[],"entries":[]}'),
  (1, 3, -5102195245377220738, '{"pools":[],"people":[1],"entries":[1]}'),
  (1, 4, 2793585990826825109, '{"pools":[],"people":[2],"entries":[2]}'),
  (1, 5, -4182456299725552163, '{"pools":[],"people":[3],"entries":[3]}'),
  (1, 6, 4522312287734860308, '{"pools":[],"people":[],"entries":[1,2]}'),
  (2, 1, 7020672461442621922, '{"pools":[1],"people":[],"entries":[]}'),
  (2, 2, -5572353502073141913, '{"pools":[],"people":[1],"entries":[1]}'),
  (2, 3, 7792860834898420597, '{"pools":[],"people":[2],"entries":[2]}'),
  (2, 4, 1942969689248561008, '{"pools":[],"people":[3],"entries":[2,3]}'),
  (3, 1, -5555500833666216339, '{"pools":[],"people":[],"entries":[]}'),
  (3, 2, 700148386121952174, '{"pools":[1],"people":[],"entries":[]}'),
  (3, 3, -639998075848026444, '{"pools":[2],"people":[],"entries":[]}'),
  (3, 4, 2093093930096534190, '{"pools":[],"people":[1],"entries":[]}'),
  (3, 5, -860232348338829251, '{"pools":[],"people":[],"entries":[1]}'),
  (3, 6, -7061362493723599072, '{"pools":[],"people":[2],"entries":[]}'),
  (3, 7, -8223700750966861602, '{"pools":[],"people":[],"entries":[2]}');
INSERT INTO pools (list_id, id, parent_id, openings, code, capacity, title, description, counts, min_party, max_party, attributes, starts_at, course, component, section, instructor, credits, prerequisites, meetings) VALUES
  (1, 1, NULL, 0, 'floor', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
  (2, 1, NULL, 0, 'access', NULL, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
  (3, 1, NULL, 0, '101', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, 'CS 101', NULL, NULL, NULL, '4', NULL, '[{"days":["mon"],"start":"10:00","end":"10:50"}]'),
  (3, 2, NULL, 0, '201', 9, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, 'CS 201', NULL, NULL, NULL, NULL, 'CS 100', '[]');
INSERT INTO people (list_id, id, email_key, phone_key, has_email, unsubscribed, credited, link_mails_since, link_mails, roster_id, record) VALUES
  (1, 1, -4412915430977867369, NULL, 1, 0, 0, NULL, 0, NULL, NULL),
  (1, 2, 837429195042969831, NULL, 1, 0, 0, NULL, 0, NULL, NULL),
  (1, 3, 8686379157438430315, NULL, 1, 0, 0, NULL, 0, NULL, NULL),
  (2, 1, 3773122303236940961, NULL, 1, 0, 0, NULL, 0, NULL, NULL),
  (2, 2, 4062381327157238245, NULL, 1, 0, 0, NULL, 0, NULL, NULL),
  (2, 3, -5363574024065256741, NULL, 1, 0, 1, NULL, 0, NULL, NULL),
  (3, 1, 2977522683475105120, NULL, 1, 0, 0, NULL, 0, 'gus', '{"groups":["senior"],"completed":[],"in_progress":[],"holds":[],"max_credits":null,"opens_at":null}'),
  (3, 2, 8538928176154357898, NULL, 1, 0, 0, NULL, 0, 'hal', '{"groups":["senior"],"completed":[],"in_progress":[],"holds":[],"max_credits":null,"opens_at":null}');
INSERT INTO contacts (list_id, person_id, email, phone, name, applicant) VALUES
  (1, 1, 'di@example.org', NULL, NULL, NULL),
  (1, 2, 'ed@example.org', NULL, NULL, NULL),
  (1, 3, 'flo@example.org', NULL, NULL, NULL),
  (2, 1, 'ann@example.org', NULL, 'Ann O’Neil', NULL),
  (2, 2, 'ben@example.org', NULL, NULL, NULL),
  (2, 3, 'cy@example.org', NULL, NULL, NULL),
  (3, 1, 'gus@example.org', NULL, NULL, NULL),
  (3, 2, 'hal@example.org', NULL, NULL, NULL);
INSERT INTO entries (list_id, id, person_id, status, pools, wants, party_size, tier, rank, place, priority_boost, referral_count, referrer_id, credited, referral_code, nonce, replaces_id, entered_by, entered_by_id, signup_time, joined_at, ended_at, end_reason, offer_count, lapses, passes, annotated) VALUES
  (1, 1, 1, 'cancelled', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'GGB0TZ93', 371154752026636344, NULL, 'key', 1, 3374989069448, 3374989069448, 3374989069503, NULL, 0, 0, NULL, 1),
  (1, 2, 2, 'invited', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'JVN5ENFZ', -5093672813509237447, NULL, 'key', 1, 3374989069466, NULL, NULL, NULL, 1, 0, NULL, 0),
  (1, 3, 3, 'waiting', '[1]', NULL, 1, 0, NULL, 3, 0, 0, NULL, 0, '71CGBQ8N', -7944413116619771663, NULL, 'key', 1, 3374989069484, NULL, NULL, NULL, 0, 0, NULL, 0),
  (2, 1, 1, 'waiting', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'W338HHQZ', -864010456674184459, NULL, 'key', 1, 1798189070615, NULL, NULL, NULL, 0, 0, NULL, 1),
  (2, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 1, NULL, 0, 'SWZHTNNX', 4171976992771793856, NULL, 'key', 1, 1798189070640, NULL, NULL, NULL, 0, 0, NULL, 0),
  (2, 3, 3, 'waiting', '[1]', NULL, 1, 0, NULL, 3, 0, 0, 2, 1, 'MN3DDZFB', -8322983223266138511, NULL, 'key', 1, 1798189070673, NULL, NULL, NULL, 0, 0, NULL, 0),
  (3, 1, 1, 'joined', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, '3AJHM9H2', -631917760039197271, NULL, 'key', 1, 1798189070778, 1798189070778, NULL, NULL, 0, 0, NULL, 0),
  (3, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'MZ1XVK2R', -2314575380504010556, NULL, 'key', 1, 1798189070821, NULL, NULL, NULL, 0, 0, NULL, 0);
INSERT INTO entry_details (list_id, entry_id, source, utm, consent_at, consent_text, ip_hash, metadata) VALUES
  (2, 1, NULL, NULL, NULL, NULL, NULL, '{"team":"red"}');
INSERT INTO grants (list_id, entry_id, pool_id, party_size) VALUES
  (1, 2, 1, 1),
  (3, 1, 1, 1);
INSERT INTO offers (list_id, entry_id, number, state, pools, channel, invited_at, deadline, responded_at) VALUES
  (1, 2, 1, 'open', '[1]', 'email', 3374989069503, 3375161869503, NULL);
INSERT INTO events (list_id, id, at, kind, actor, actor_id, reason, entry_id, pool_id, status, position_before, position_after, facts) VALUES
  (1, 1, 3374989069369, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (1, 2, 3374989069431, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (1, 3, 3374989069448, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 4, 3374989069448, 'joined', 'key', 1, 'walk_in', 1, NULL, 'joined', NULL, NULL, '{"granted":[1]}'),
  (1, 5, 3374989069466, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 6, 3374989069466, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (1, 7, 3374989069484, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 8, 3374989069484, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, 2, NULL),
  (1, 9, 3374989069503, 'cancelled', 'key', 1, NULL, 1, NULL, 'cancelled', NULL, NULL, NULL),
  (1, 10, 3374989069503, 'invited', 'system', NULL, 'next_in_line', 2, NULL, 'invited', 1, NULL, '{"granted":[1],"deadline":"2076-12-14T08:57:49.503Z"}'),
  (2, 1, 1798189070551, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":5,"one_entry_per":"list"}'),
  (2, 2, 1798189070551, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":null,"counts":"seats","parent":null}}'),
  (2, 3, 1798189070615, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 4, 1798189070615, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, 1, NULL),
  (2, 5, 1798189070640, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 6, 1798189070640, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 2, NULL),
  (2, 7, 1798189070673, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 8, 1798189070673, 'referral_credited', 'key', 1, NULL, 2, NULL, 'waiting', 2, 1, '{"referral_count":1}'),
  (2, 9, 1798189070673, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, 3, NULL),
  (3, 1, 1798189070694, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"course"}'),
  (3, 2, 1798189070716, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (3, 3, 1798189070737, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":9,"counts":"seats","parent":null}}'),
  (3, 4, 1798189070758, 'person_saved', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"person":1}'),
  (3, 5, 1798189070778, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 6, 1798189070778, 'joined', 'key', 1, 'walk_in', 1, NULL, 'joined', NULL, NULL, '{"granted":[1]}'),
  (3, 7, 1798189070800, 'person_saved', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"person":2}'),
  (3, 8, 1798189070821, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 9, 1798189070821, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL);
INSERT INTO notes (list_id, event_id, text) VALUES
  (1, 9, 'Unwell');
INSERT INTO messages (id, list_id, entry_id, kind, occasion, position, created_at, urgent, due_at, state, attempts, finished_at, last_error) VALUES
  (1, 1, 1, 'joined', 0, NULL, 3374989069448, 0, 3374989069448, 'pending', 0, NULL, NULL),
  (2, 1, 2, 'waiting', 0, 1, 3374989069466, 0, 3374989069466, 'pending', 0, NULL, NULL),
  (3, 1, 3, 'waiting', 0, 2, 3374989069484, 0, 3374989069484, 'pending', 0, NULL, NULL),
  (4, 1, 2, 'offer', 1, NULL, 3374989069503, 1, 3374989069503, 'pending', 0, NULL, NULL),
  (5, 2, 1, 'waiting', 0, 1, 1798189070615, 0, 1798189070615, 'pending', 0, NULL, NULL),
  (6, 2, 2, 'waiting', 0, 2, 1798189070640, 0, 1798189070640, 'pending', 0, NULL, NULL),
  (7, 2, 2, 'moved_up', 1, 1, 1798189070673, 0, 1798189070673, 'pending', 0, NULL, NULL),
  (8, 2, 3, 'waiting', 0, 3, 1798189070673, 0, 1798189070673, 'pending', 0, NULL, NULL),
  (9, 3, 1, 'joined', 0, NULL, 1798189070778, 0, 1798189070778, 'pending', 0, NULL, NULL),
  (10, 3, 2, 'waiting', 0, 1, 1798189070821, 0, 1798189070821, 'pending', 0, NULL, NULL);
