INSERT INTO site (name, value) VALUES
  ('secret_fingerprint', unhex('8D6113901AD5C431856AEB153EA8C8EE'));
INSERT INTO backups (id, scheduled, taken_at, proven_at) VALUES
  (1, 0, 1798522906000, 1798522906417);
INSERT INTO api_keys (id, name, hash, created_at, lists, read_only, revoked_at) VALUES
  (1, 'released', unhex('6AB890FB1E44819604B9392FD656CC6EE523EB4725A46C92442FBD8C7A6DB2A3'), 1798522891002, NULL, 0, NULL);
INSERT INTO lists (id, slug, name, preset, time_zone, settings, salt, created_at, version, batch_id, entry_count, event_count, unsettled, due_at, written_at, review_at, draw, draw_due_at) VALUES
  (1, 'gig', 'The gig', 'event', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":true,"on_free_seat":"offer","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"48h","reminder":true,"quiet_hours":null,"close_at_start":true,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name","party_size","pools","wants","group_reservation_id"],"required":[],"options":{},"largest_party":20,"shows_seats":true,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('381AD9F096235AF3BD3E1E9FC98F757B'), 3375322892181, 6, -126734174650754211, 3, 10, 0, 3375452492678, 3375322892678, NULL, NULL, NULL),
  (2, 'school', 'School', 'admissions', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":false,"on_free_seat":"offer","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"48h","reminder":true,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"pool","any_pool":false,"ask_for":["name","phone","applicant","pools","rank","priority_reason","shares_draw"],"required":[],"options":{},"largest_party":null,"shows_seats":false,"tiers":[{"tier":-3,"name":"Sibling of a pupil","priority_reason":"sibling"},{"tier":-2,"name":"Child of staff","priority_reason":"staff_child"},{"tier":-1,"name":"Child of a former pupil","priority_reason":"legacy"}],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('2AAE360EE8631B45BA48B7ED909E65AA'), 3375322892944, 14, -932340378890294613, 6, 28, 0, 3375452493523, 3375322893556, NULL, '{"id":"27975698bd51bdd3","terms":{"method":"deferred_acceptance","public_source":null,"closes_at":null,"tiers":[]},"commitment":"0ba4d7136fbe7381d99f8f38d4b50783da09514ece3625c4d9247866b831b997","committed_at":"2076-12-16T05:41:33.351Z","closing":{"at":"2076-12-16T05:41:33.418Z","digest":"9414d6c60069e88a933e2c573936cf20e807cd842c2c1b7524cddc0e72637593","edition":2071513653,"pools":2,"entrants":3,"next_entry":7},"run":{"at":"2076-12-16T05:41:33.501Z","seed":"ee874f175f92f5654bee7aadd2c601b07542b5c2bebd91de1d7680e5298064a3","public_value":null,"applied":13,"advanced_at":null,"is_published":true,"withheld":0}}', NULL),
  (3, 'orbit', 'Orbit', 'launch', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":false,"on_free_seat":"manual","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"7d","reminder":false,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":3,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":5,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name"],"required":[],"options":{},"largest_party":null,"shows_seats":false,"tiers":[],"discreet":false,"fields":[{"key":"team","label":"Team","type":"text","required":false,"options":[],"purpose":null,"sensitive":false,"shown_to_hosts":false}],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":"Email me news about the launch as well.","accent_color":null}', unhex('646C9D5EDDF606EC21C8119B6A9600A5'), 1798522894922, 4, 6093862794514559296, 3, 9, 0, NULL, 1798522895647, NULL, NULL, NULL),
  (4, 'fall', 'Fall', 'term', 'America/New_York', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":true,"on_free_seat":"admit","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"24h","reminder":true,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"sign_in","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":false,"one_entry_per":"course","any_pool":false,"ask_for":["name"],"required":[],"options":{},"largest_party":null,"shows_seats":false,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('12B7626D5ADD61983493F47C05888A2F'), 1798522895950, 8, 6078456907484356521, 2, 10, 0, NULL, 1798522896362, NULL, NULL, NULL),
  (5, 'diner', 'Diner', 'restaurant', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":true,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":false,"on_free_seat":"manual","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"10m","reminder":true,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":2,"on_decline":"exit","confirm":"none","channel":"sms","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":true,"ask_for":["name","phone","party_size","wants","accessibility_needs"],"required":["party_size"],"options":{},"largest_party":20,"shows_seats":false,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('28C2EB3FB0A063494601A815BBB51D4D'), 1798522896544, 7, -9142091099769176862, 2, 9, 0, NULL, 1798522896985, NULL, NULL, NULL),
  (6, 'raffle', 'Raffle', 'event', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":true,"on_free_seat":"offer","paused":false,"awaiting_draw":true,"drip":null,"offer_window":"48h","reminder":true,"quiet_hours":null,"close_at_start":true,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name","party_size","pools","wants","group_reservation_id"],"required":[],"options":{},"largest_party":20,"shows_seats":true,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('CB7D273A0CBD05208E66B8052CC25D35'), 1798522899812, 8, -7184367744233855364, 3, 13, 0, NULL, 1798522900472, NULL, '{"id":"90cd56c752f186c7","terms":{"method":"lottery","public_source":null,"closes_at":null,"tiers":[]},"commitment":"b54e234adeb2e649d2630b9024f8eea346143b2dc54c2ca16526df2841a8f465","committed_at":"2026-12-29T05:41:39.959Z","closing":{"at":"2026-12-29T05:41:40.453Z","digest":"2a5ade48dde6e68b318b757aec534d9bcd29fd4bf125e849cb59f0ee0e731440","edition":3114897296,"pools":1,"entrants":2,"next_entry":4},"run":null}', NULL);
INSERT INTO batches (list_id, version, batch_id, touched) VALUES
  (1, 1, -1683406668561240637, '{"pools":[],"people":[],"entries":[]}'),
  (1, 2, -6850467899860695396, '{"pools":[1],"people":[],"entries":[]}'),
  (1, 3, -6376265978279167337, '{"pools":[],"people":[1],"entries":[1]}'),
  (1, 4, 4833648513454320862, '{"pools":[],"people":[2],"entries":[2]}'),
  (1, 5, 3237054544425329275, '{"pools":[],"people":[3],"entries":[3]}'),
  (1, 6, -126734174650754211, '{"pools":[],"people":[],"entries":[1,2]}'),
  (2, 1, -1789905495773528506, '{"pools":[],"people":[],"entries":[]}'),
  (2, 2, 6590666976002024063, '{"pools":[1],"people":[],"entries":[]}'),
  (2, 3, 5699632827508027331, '{"pools":[2],"people":[],"entries":[]}'),
  (2, 4, 4018366547305000514, '{"pools":[],"people":[1],"entries":[1,2]}'),
  (2, 5, -3149735641264076456, '{"pools":[],"people":[2],"entries":[3,4]}'),
  (2, 6, -124601933492118824, '{"pools":[],"people":[3],"entries":[5,6]}'),
  (2, 7, -1129960412817180638, '{"pools":[],"people":[],"entries":[]}'),
  (2, 8, -2009611306175663473, '{"pools":[],"people":[],"entries":[]}'),
  (2, 9, 7947940194055006839, '{"pools":[],"people":[],"entries":[]}'),
  (2, 10, -6084537749831445651, '{"pools":[],"people":[],"entries":[1,2,3,4,5,6]}'),
  (2, 11, 7170104934428891901, '{"pools":[],"people":[],"entries":[3,6]}'),
  (2, 12, 7576044284327919954, '{"pools":[],"people":[],"entries":[]}'),
  (2, 13, 5202708537694827834, '{"pools":[],"people":[],"entries":[]}'),
  (2, 14, -932340378890294613, '{"pools":[],"people":[],"entries":[]}'),
  (3, 1, -8435905359704115560, '{"pools":[1],"people":[],"entries":[]}'),
  (3, 2, 6901494179804562050, '{"pools":[],"people":[1],"entries":[1]}'),
  (3, 3, 7183905451157613706, '{"pools":[],"people":[2],"entries":[2]}'),
  (3, 4, 6093862794514559296, '{"pools":[],"people":[3],"entries":[2,3]}'),
  (4, 1, 5713818622316467461, '{"pools":[],"people":[],"entries":[]}'),
  (4, 2, 5849069270355473315, '{"pools":[1],"people":[],"entries":[]}'),
  (4, 3, -6511673675397407990, '{"pools":[2],"people":[],"entries":[]}'),
  (4, 4, -7770586594563918129, '{"pools":[],"people":[1],"entries":[]}'),
  (4, 5, 8899206225735474806, '{"pools":[],"people":[],"entries":[1]}'),
  (4, 6, -6987538892393807496, '{"pools":[],"people":[2],"entries":[]}'),
  (4, 7, 1669542195412700628, '{"pools":[],"people":[],"entries":[2]}'),
  (4, 8, 6078456907484356521, '{"pools":[],"people":[2],"entries":[]}'),
  (5, 1, -4725825858769159626, '{"pools":[],"people":[],"entries":[]}'),
  (5, 2, 6314375185718870901, '{"pools":[1],"people":[],"entries":[]}'),
  (5, 3, -5197276377116641671, '{"pools":[2],"people":[],"entries":[]}'),
  (5, 4, 1265837355134280159, '{"pools":[3],"people":[],"entries":[]}'),
  (5, 5, 6008672899808639501, '{"pools":[],"people":[1],"entries":[1]}'),
  (5, 6, -7449304772232255543, '{"pools":[],"people":[],"entries":[1]}'),
  (5, 7, -9142091099769176862, '{"pools":[],"people":[2],"entries":[2]}'),
  (6, 1, -1312246920516410725, '{"pools":[],"people":[],"entries":[]}'),
  (6, 2, 4396078683503770483, '{"pools":[1],"people":[],"entries":[]}'),
  (6, 3, -7272410048823481329, '{"pools":[],"people":[],"entries":[]}'),
  (6, 4, -2086767683780446652, '{"pools":[],"people":[1],"entries":[1]}'),
  (6, 5, -4227504848141256719, '{"pools":[],"people":[2],"entries":[2]}'),
  (6, 6, -2824836429692297111, '{"pools":[],"people":[3],"entries":[3]}'),
  (6, 7, 5650088765790718278, '{"pools":[],"people":[3],"entries":[3]}'),
  (6, 8, -7184367744233855364, '{"pools":[],"people":[],"entries":[]}');
INSERT INTO pools (list_id, id, parent_id, openings, code, capacity, title, description, counts, min_party, max_party, attributes, starts_at, course, component, section, instructor, credits, prerequisites, meetings, corequisites, bundle, restricted_to, permission_required, reserved, add_deadline, drop_deadline, cancelled, combines) VALUES
  (1, 1, NULL, 0, 'floor', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (2, 1, NULL, 0, 'oak', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (2, 2, NULL, 0, 'elm', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (3, 1, NULL, 0, 'access', NULL, 'Early access', NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (4, 1, NULL, 0, '101', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, 'CS 101', NULL, NULL, NULL, '4', NULL, '[{"days":["mon"],"start":"10:00","end":"10:50"}]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (4, 2, NULL, 0, '201', 9, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, 'CS 201', NULL, NULL, NULL, NULL, 'CS 100', '[]', NULL, NULL, NULL, 0, '[{"group":"senior","seats":2,"release_at":null}]', NULL, NULL, 0, NULL),
  (5, 1, NULL, 0, 't1', 1, NULL, NULL, 'parties', NULL, 2, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (5, 2, NULL, 0, 't2', 1, NULL, NULL, 'parties', NULL, 2, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (5, 3, NULL, 0, 'both', 1, NULL, NULL, 'parties', NULL, 4, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, '["t1","t2"]'),
  (6, 1, NULL, 0, 'prize', 1, NULL, NULL, 'seats', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL);
INSERT INTO people (list_id, id, email_key, phone_key, has_email, unsubscribed, credited, link_mails_since, link_mails, roster_id, record, account, has_phone) VALUES
  (1, 1, 4462758971330461074, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (1, 2, 1573399233017631667, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (1, 3, -5913513079077556307, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (2, 1, 6701469114125975554, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (2, 2, -8436496001504118047, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (2, 3, 5259038042262182331, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (3, 1, -8583653225849004201, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (3, 2, 6557147766145445771, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (3, 3, 4730254669626630301, NULL, 1, 0, 1, NULL, 0, NULL, NULL, NULL, 0),
  (4, 1, -4594867992691955115, NULL, 1, 0, 0, NULL, 0, 'gus', '{"groups":["senior"],"completed":[],"in_progress":[],"holds":[],"max_credits":null,"opens_at":null}', NULL, 0),
  (4, 2, -307311398009800317, NULL, 1, 0, 0, NULL, 0, 'hal', '{"groups":["senior"],"completed":[],"in_progress":[],"holds":[],"max_credits":null,"opens_at":null}', '{"overrides":[{"rule":"prerequisite","pool":2}]}', 0),
  (5, 1, NULL, NULL, 0, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (5, 2, NULL, -7361230604400814606, 0, 0, 0, NULL, 0, NULL, NULL, NULL, 1),
  (6, 1, 7503870418465414640, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (6, 2, -289549032318885785, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (6, 3, NULL, NULL, 0, 0, 0, NULL, 0, NULL, NULL, NULL, 0);
INSERT INTO contacts (list_id, person_id, email, phone, name, applicant) VALUES
  (1, 1, 'di@example.org', NULL, NULL, NULL),
  (1, 2, 'ed@example.org', NULL, NULL, NULL),
  (1, 3, 'flo@example.org', NULL, NULL, NULL),
  (2, 1, 'pat@example.org', NULL, NULL, 'Ivy'),
  (2, 2, 'pat@example.org', NULL, NULL, 'Jo'),
  (2, 3, 'pat@example.org', NULL, NULL, 'Kit'),
  (3, 1, 'ann@example.org', NULL, 'Ann O’Neil', NULL),
  (3, 2, 'ben@example.org', NULL, NULL, NULL),
  (3, 3, 'cy@example.org', NULL, NULL, NULL),
  (4, 1, 'gus@example.org', NULL, NULL, NULL),
  (4, 2, 'hal@example.org', NULL, NULL, NULL),
  (5, 1, NULL, NULL, 'Lu', NULL),
  (5, 2, NULL, '+14155550123', 'Mo', NULL),
  (6, 1, 'ned@example.org', NULL, NULL, NULL),
  (6, 2, 'oz@example.org', NULL, NULL, NULL),
  (6, 3, NULL, NULL, NULL, NULL);
INSERT INTO entries (list_id, id, person_id, status, pools, wants, party_size, tier, rank, place, priority_boost, referral_count, referrer_id, credited, referral_code, nonce, replaces_id, entered_by, entered_by_id, signup_time, joined_at, ended_at, end_reason, offer_count, lapses, passes, annotated, credits, blocks, referral_hold, drawn, group_reservation_id) VALUES
  (1, 1, 1, 'cancelled', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, '2ZM83E1A', -6318831896435326397, NULL, 'key', 1, 3375322892478, 3375322892478, 3375322892678, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (1, 2, 2, 'invited', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'ATC2XKMF', 3746524163598555939, NULL, 'key', 1, 3375322892540, NULL, NULL, NULL, 1, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (1, 3, 3, 'waiting', '[1]', NULL, 1, 0, NULL, 3, 0, 0, NULL, 0, '3F94DN3J', 379262081460771496, NULL, 'key', 1, 3375322892613, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (2, 1, 1, 'waiting', '[1]', NULL, 1, 0, 1, 3, 0, 0, NULL, 0, '8QJV6005', -9007214421196920164, NULL, 'key', 1, 3375322893157, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 2, 1, 'waiting', '[2]', NULL, 1, 0, 2, 3, 0, 0, NULL, 0, 'SC98G3GT', 8594687285125321240, NULL, 'key', 1, 3375322893157, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 3, 2, 'invited', '[1]', NULL, 1, 0, 1, 1, 0, 0, NULL, 0, '5CHGYRMA', -150469552029984417, NULL, 'key', 1, 3375322893221, NULL, NULL, NULL, 1, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 4, 2, 'waiting', '[2]', NULL, 1, 0, 2, 1, 0, 0, NULL, 0, '3NFW72JN', -4902753191807197463, NULL, 'key', 1, 3375322893221, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 5, 3, 'waiting', '[1]', NULL, 1, 0, 1, 2, 0, 0, NULL, 0, 'ZCA50BXS', 6597363735797170593, NULL, 'key', 1, 3375322893287, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 6, 3, 'invited', '[2]', NULL, 1, 0, 2, 2, 0, 0, NULL, 0, 'S06FF13R', 6413659521106828842, NULL, 'key', 1, 3375322893287, NULL, NULL, NULL, 1, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (3, 1, 1, 'waiting', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'RFBP8KCR', -6210983272211048975, NULL, 'key', 1, 1798522895368, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (3, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 1, NULL, 0, 'V9DNGEPW', 4852046850923560265, NULL, 'key', 1, 1798522895435, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (3, 3, 3, 'waiting', '[1]', NULL, 1, 0, NULL, 3, 0, 0, 2, 1, 'SD8GVSX7', -3594986287902046165, NULL, 'key', 1, 1798522895647, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (4, 1, 1, 'joined', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'Z04PWNDV', 4041293522022435528, NULL, 'key', 1, 1798522896221, 1798522896221, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (4, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, '0QVXKXT6', -3342298949667402518, NULL, 'key', 1, 1798522896316, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (5, 1, 1, 'joined', NULL, '{}', 4, 0, NULL, 1, 0, 0, NULL, 0, 'CSN3H1FP', -3598818066594913241, NULL, 'key', 1, 1798522896847, 1798522896906, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (5, 2, 2, 'waiting', NULL, '{}', 2, 0, NULL, 2, 0, 0, NULL, 0, 'F7DS5QYD', -6796548552967883377, NULL, 'key', 1, 1798522896985, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (6, 1, 1, 'waiting', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'EDZWE3YN', 7654637461898418143, NULL, 'key', 1, 1798522900022, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (6, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'S92JSXHQ', 3181750613964711570, NULL, 'key', 1, 1798522900087, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (6, 3, 3, 'cancelled', '[1]', NULL, 1, 0, NULL, 3, 0, 0, NULL, 0, '4M84DKSJ', 0, NULL, 'key', 1, 1798522900146, NULL, 1798522900393, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL);
INSERT INTO entry_details (list_id, entry_id, source, utm, consent_at, consent_text, ip_hash, metadata, weight, shares_draw, accessibility_needs, application_id, priority_reason, priority_verified, capacity_snapshot, labels) VALUES
  (1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"capacity":1,"available":1,"waiting":0}', NULL),
  (1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"capacity":1,"available":0,"waiting":0}', NULL),
  (1, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"capacity":1,"available":0,"waiting":1}', NULL),
  (2, 1, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'A-Ivy', 'sibling', NULL, NULL, NULL),
  (2, 2, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'A-Ivy', 'sibling', NULL, NULL, NULL),
  (2, 3, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'A-Jo', 'sibling', NULL, NULL, NULL),
  (2, 4, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'A-Jo', 'sibling', NULL, NULL, NULL),
  (2, 5, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'A-Kit', 'sibling', NULL, NULL, NULL),
  (2, 6, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'A-Kit', 'sibling', NULL, NULL, NULL),
  (3, 1, NULL, NULL, NULL, NULL, NULL, '{"team":"red"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (3, 2, NULL, '{"source":"news"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (5, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'Step-free', NULL, NULL, NULL, NULL, NULL),
  (6, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"capacity":1,"available":1,"waiting":0}', NULL),
  (6, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"capacity":1,"available":1,"waiting":1}', NULL),
  (6, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"capacity":1,"available":1,"waiting":2}', NULL);
INSERT INTO grants (list_id, entry_id, pool_id, party_size) VALUES
  (1, 2, 1, 1),
  (2, 3, 1, 1),
  (2, 6, 2, 1),
  (4, 1, 1, 1),
  (5, 1, 3, 4);
INSERT INTO offers (list_id, entry_id, number, state, pools, channel, invited_at, deadline, responded_at, announce_at, remind_at) VALUES
  (1, 2, 1, 'open', '[1]', 'email', 3375322892678, 3375495692678, NULL, NULL, 3375452492678),
  (2, 3, 1, 'open', '[1]', 'email', 3375322893523, 3375495693523, NULL, NULL, 3375452493523),
  (2, 6, 1, 'open', '[2]', 'email', 3375322893523, 3375495693523, NULL, NULL, 3375452493523);
INSERT INTO events (list_id, id, at, kind, actor, actor_id, reason, entry_id, pool_id, status, position_before, position_after, facts) VALUES
  (1, 1, 3375322892181, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (1, 2, 3375322892422, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (1, 3, 3375322892478, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 4, 3375322892478, 'joined', 'key', 1, 'walk_in', 1, NULL, 'joined', NULL, NULL, '{"granted":[1]}'),
  (1, 5, 3375322892540, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 6, 3375322892540, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (1, 7, 3375322892613, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 8, 3375322892613, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, 2, NULL),
  (1, 9, 3375322892678, 'cancelled', 'key', 1, NULL, 1, NULL, 'cancelled', NULL, NULL, NULL),
  (1, 10, 3375322892678, 'invited', 'system', NULL, 'next_in_line', 2, NULL, 'invited', 1, NULL, '{"granted":[1],"deadline":"2076-12-18T05:41:32.678Z"}'),
  (2, 1, 3375322892944, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 2, 3375322893030, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (2, 3, 3375322893090, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (2, 4, 3375322893157, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 5, 3375322893157, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, NULL, NULL),
  (2, 6, 3375322893157, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 7, 3375322893157, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, NULL, NULL),
  (2, 8, 3375322893221, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 9, 3375322893221, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, NULL, NULL),
  (2, 10, 3375322893221, 'created', 'key', 1, NULL, 4, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 11, 3375322893221, 'queued', 'key', 1, NULL, 4, NULL, 'waiting', NULL, NULL, NULL),
  (2, 12, 3375322893287, 'created', 'key', 1, NULL, 5, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 13, 3375322893287, 'queued', 'key', 1, NULL, 5, NULL, 'waiting', NULL, NULL, NULL),
  (2, 14, 3375322893287, 'created', 'key', 1, NULL, 6, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 15, 3375322893287, 'queued', 'key', 1, NULL, 6, NULL, 'waiting', NULL, NULL, NULL),
  (2, 16, 3375322893351, 'draw_committed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 17, 3375322893351, 'list_changed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 18, 3375322893431, 'draw_closed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 19, 3375322893501, 'draw_run', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 20, 3375322893516, 'drawn', 'system', NULL, 'draw', 1, NULL, 'waiting', NULL, NULL, '{"place":3}'),
  (2, 21, 3375322893516, 'drawn', 'system', NULL, 'draw', 2, NULL, 'waiting', NULL, NULL, '{"place":3}'),
  (2, 22, 3375322893516, 'drawn', 'system', NULL, 'draw', 3, NULL, 'waiting', NULL, NULL, '{"place":1}'),
  (2, 23, 3375322893516, 'drawn', 'system', NULL, 'draw', 4, NULL, 'waiting', NULL, NULL, '{"place":1}'),
  (2, 24, 3375322893516, 'drawn', 'system', NULL, 'draw', 5, NULL, 'waiting', NULL, NULL, '{"place":2}'),
  (2, 25, 3375322893516, 'drawn', 'system', NULL, 'draw', 6, NULL, 'waiting', NULL, NULL, '{"place":2}'),
  (2, 26, 3375322893523, 'invited', 'system', NULL, 'draw', 3, NULL, 'invited', NULL, NULL, '{"granted":[1],"deadline":"2076-12-18T05:41:33.523Z"}'),
  (2, 27, 3375322893523, 'invited', 'system', NULL, 'draw', 6, NULL, 'invited', NULL, NULL, '{"granted":[2],"deadline":"2076-12-18T05:41:33.523Z"}'),
  (2, 28, 3375322893540, 'list_changed', 'system', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"pool"}'),
  (3, 1, 1798522894922, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":5,"one_entry_per":"list"}'),
  (3, 2, 1798522894922, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":null,"counts":"seats","parent":null}}'),
  (3, 3, 1798522895368, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 4, 1798522895368, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, 1, NULL),
  (3, 5, 1798522895435, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 6, 1798522895435, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 2, NULL),
  (3, 7, 1798522895647, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 8, 1798522895647, 'referral_credited', 'key', 1, NULL, 2, NULL, 'waiting', 2, 1, '{"referral_count":1}'),
  (3, 9, 1798522895647, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, 3, NULL),
  (4, 1, 1798522895950, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"course"}'),
  (4, 2, 1798522896045, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (4, 3, 1798522896109, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":9,"counts":"seats","parent":null}}'),
  (4, 4, 1798522896172, 'person_saved', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"person":1}'),
  (4, 5, 1798522896221, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (4, 6, 1798522896221, 'joined', 'key', 1, 'walk_in', 1, NULL, 'joined', NULL, NULL, '{"granted":[1]}'),
  (4, 7, 1798522896265, 'person_saved', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"person":2}'),
  (4, 8, 1798522896316, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (4, 9, 1798522896316, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (4, 10, 1798522896362, 'override_granted', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"person":2,"rule":"prerequisite"}'),
  (5, 1, 1798522896544, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (5, 2, 1798522896678, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"parties","parent":null}}'),
  (5, 3, 1798522896740, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"parties","parent":null}}'),
  (5, 4, 1798522896793, 'pool_created', 'key', 1, NULL, NULL, 3, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"parties","parent":null},"combines":[1,2]}'),
  (5, 5, 1798522896847, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (5, 6, 1798522896847, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, 1, NULL),
  (5, 7, 1798522896906, 'joined', 'key', 1, 'top_of_line', 1, NULL, 'joined', 1, NULL, '{"granted":[3]}'),
  (5, 8, 1798522896985, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (5, 9, 1798522896985, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (6, 1, 1798522899812, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (6, 2, 1798522899893, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (6, 3, 1798522899959, 'draw_committed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (6, 4, 1798522899959, 'list_changed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"list"}'),
  (6, 5, 1798522900022, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (6, 6, 1798522900022, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, NULL, NULL),
  (6, 7, 1798522900087, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (6, 8, 1798522900087, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, NULL, NULL),
  (6, 9, 1798522900146, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (6, 10, 1798522900146, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, NULL, NULL),
  (6, 11, 1798522900393, 'cancelled', 'key', 1, NULL, 3, NULL, 'cancelled', NULL, NULL, NULL),
  (6, 12, 1798522900393, 'erased', 'key', 1, NULL, 3, NULL, 'cancelled', NULL, NULL, NULL),
  (6, 13, 1798522900472, 'draw_closed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"list"}');
INSERT INTO notes (list_id, event_id, text) VALUES
  (1, 9, 'Unwell');
INSERT INTO messages (id, list_id, entry_id, kind, occasion, position, created_at, urgent, due_at, state, attempts, finished_at, last_error, person_id, channel, text_state) VALUES
  (1, 1, 1, 'joined', 0, NULL, 3375322892478, 0, 3375322892478, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (2, 1, 2, 'waiting', 0, 1, 3375322892540, 0, 3375322892540, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (3, 1, 3, 'waiting', 0, 2, 3375322892613, 0, 3375322892613, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (4, 1, 2, 'offer', 1, NULL, 3375322892678, 1, 3375322892678, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (5, 2, 1, 'waiting', 0, NULL, 3375322893157, 0, 3375322893157, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (6, 2, 3, 'waiting', 0, NULL, 3375322893221, 0, 3375322893221, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (7, 2, 5, 'waiting', 0, NULL, 3375322893287, 0, 3375322893287, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (8, 2, 3, 'offer', 1, NULL, 3375322893523, 1, 3375322893523, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (9, 2, 6, 'offer', 1, NULL, 3375322893523, 1, 3375322893523, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (10, 2, 1, 'waiting', 0, 2, 3375322893548, 0, 3375322893548, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (11, 3, 1, 'waiting', 0, 1, 1798522895368, 0, 1798522895368, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (12, 3, 2, 'waiting', 0, 2, 1798522895435, 0, 1798522895435, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (13, 3, 2, 'moved_up', 1, 1, 1798522895647, 0, 1798522895647, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (14, 3, 3, 'waiting', 0, 3, 1798522895647, 0, 1798522895647, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (15, 4, 1, 'joined', 0, NULL, 1798522896221, 0, 1798522896221, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (16, 4, 2, 'waiting', 0, 1, 1798522896316, 0, 1798522896316, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (17, 5, 2, 'waiting', 0, 1, 1798522896985, 0, 1798522896985, 'pending', 0, NULL, NULL, NULL, 'sms', NULL),
  (18, 6, 1, 'waiting', 0, NULL, 1798522900022, 0, 1798522900022, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (19, 6, 2, 'waiting', 0, NULL, 1798522900087, 0, 1798522900087, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (20, 6, 3, 'waiting', 0, NULL, 1798522900146, 0, 1798522900146, 'pending', 0, NULL, NULL, NULL, 'email', NULL);
INSERT INTO staff (id, email, name, password_hash, role, confined_to, created_at, removed_at) VALUES
  (1, 'rae@example.org', 'rae', '$argon2id$v=19$m=19456,t=2,p=1$nkxMEeNPGHWeoJWkvSxmjQ$UgmUjlUATgbw7FmTUbZ3zl19QoYENs6JloIRUtWiH+o', 'owner', NULL, 1798522900810, NULL);
INSERT INTO staff_sessions (hash, staff_id, expires_at) VALUES
  (unhex('B3A9F911E1B751991AC86D033994496618597F21F422FAF5D5F9095D5921FE49'), 1, 1799732501239);
INSERT INTO actions (id, at, actor, actor_id, list_id, what) VALUES
  (1, 1798522891002, 'command_line', NULL, NULL, 'Made the API key released: read and write, on every list'),
  (2, 1798522895310, 'key', 1, 3, 'Changed the template “In line”'),
  (3, 1798522896618, 'key', 1, 5, 'Changed the text “Offer”'),
  (4, 1798522900184, 'key', 1, 6, 'Added a webhook to hooks.example.com'),
  (5, 1798522900353, 'key', 1, 6, 'Turned off the webhook to hooks.example.com'),
  (6, 1798522900719, 'key', 1, NULL, 'Deleted the practice list Gone'),
  (7, 1798522900810, 'command_line', NULL, NULL, 'Added rae (rae@example.org), with the owner role on the whole site'),
  (8, 1798522901239, 'staff', 1, NULL, 'Set their password from a link');
INSERT INTO webhooks (id, list_id, url, event_kinds, include_sensitive, state, nonce, old_nonce, old_nonce_until, created_at, last_event, failed_rounds, resting_until, leased_until, removed_at) VALUES
  (1, 6, 'https://hooks.example.com/', '["erased"]', 0, 'paused', -8132632087160471391, NULL, NULL, 1798522900184, 10, 0, 0, 0, NULL);
INSERT INTO templates (list_id, kind, subject, heading, body) VALUES
  (3, 'waiting', 'Aboard', 'Hello', 'You are #{{ position }}.');
INSERT INTO entry_answers (list_id, entry_id, key, value) VALUES
  (3, 1, 'team', 'red');
INSERT INTO answer_indexes (list_id, key, declared, unfilled) VALUES
  (3, 'team', 1, 0);
INSERT INTO draw_parts (list_id, edition, section, number, lines) VALUES
  (2, 2071513653, 'pools', 0, '{"code":"oak","free":1}
{"code":"elm","free":1}
'),
  (2, 2071513653, 'entrants', 0, '{"pseudonym":"0394613cb9fe6ccc99ec","weight":2,"wishes":[{"options":[{"pools":[0]}]},{"options":[{"pools":[1]}]}]}
{"pseudonym":"4abf9cd590b54f8fca0f","weight":2,"wishes":[{"options":[{"pools":[0]}]},{"options":[{"pools":[1]}]}]}
{"pseudonym":"c6eb1b82a5c37f096b8a","weight":2,"wishes":[{"options":[{"pools":[0]}]},{"options":[{"pools":[1]}]}]}
'),
  (2, 2071513653, 'holders', 0, '{"person":3,"entries":[5,6]}
{"person":1,"entries":[1,2]}
{"person":2,"entries":[3,4]}
'),
  (2, 2071513653, 'awards', 0, '{"pseudonym":"0394613cb9fe6ccc99ec","ticket":"6e5d0011486b7d8f415e4bb2714b3ba94e67d6cde5c03fa3d64ea0d543774af3","number":2,"won":[{"option":1}]}
{"pseudonym":"4abf9cd590b54f8fca0f","ticket":"96cf33427dd9384d0fedbf2c12503b870b4a40fe062b1cf8a5f209b9b7dff5d5","number":3}
{"pseudonym":"c6eb1b82a5c37f096b8a","ticket":"0294625bb1b04d2a2ad0644f9b5a9cac9ce9e55a61a7476692b8d3c29dedd2ac","number":1,"won":[{"option":0}]}
'),
  (6, 3114897296, 'pools', 0, '{"code":"prize","free":1}
'),
  (6, 3114897296, 'entrants', 0, '{"pseudonym":"a72cf7d92255aa974053","weight":1,"wishes":[{"options":[{"pools":[0]}]}]}
{"pseudonym":"ec9dff9953134b97e215","weight":1,"wishes":[{"options":[{"pools":[0]}]}]}
'),
  (6, 3114897296, 'holders', 0, '{"person":1,"entries":[1]}
{"person":2,"entries":[2]}
');
INSERT INTO text_templates (list_id, kind, body) VALUES
  (5, 'offer', 'Your table is ready.');
INSERT INTO deleted_lists (list_id, is_cleared) VALUES
  (7, 1);
