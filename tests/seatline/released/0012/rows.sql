INSERT INTO site (name, value) VALUES
  ('secret_fingerprint', unhex('8D6113901AD5C431856AEB153EA8C8EE'));
INSERT INTO backups (id, scheduled, taken_at, proven_at) VALUES
  (1, 0, 1798620402281, 1798620402430);
INSERT INTO api_keys (id, name, hash, created_at, lists, read_only, revoked_at) VALUES
  (1, 'released', unhex('492DF859C7A552248750B219897B5FD898CAB7AD4DE94E66DBA2AAFA8516AC51'), 1798620394551, NULL, 0, NULL);
INSERT INTO lists (id, slug, name, preset, time_zone, settings, salt, created_at, version, batch_id, entry_count, event_count, unsettled, due_at, written_at, review_at, draw, draw_due_at) VALUES
  (1, 'gig', 'The gig', 'event', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":true,"on_free_seat":"offer","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"48h","reminder":true,"quiet_hours":null,"close_at_start":true,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name","party_size","pools","wants","group_reservation_id"],"required":[],"options":{},"largest_party":20,"shows_seats":true,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('B7FB88DE72B1E3BDD7191B5B5E57F9EE'), 3375420395682, 6, 3227706393128232353, 3, 10, 0, 3375549996043, 3375420396043, NULL, NULL, NULL),
  (2, 'school', 'School', 'admissions', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":false,"on_free_seat":"offer","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"48h","reminder":true,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"pool","any_pool":false,"ask_for":["name","phone","applicant","pools","rank","priority_reason","shares_draw"],"required":[],"options":{},"largest_party":null,"shows_seats":false,"tiers":[{"tier":-3,"name":"Sibling of a pupil","priority_reason":"sibling"},{"tier":-2,"name":"Child of staff","priority_reason":"staff_child"},{"tier":-1,"name":"Child of a former pupil","priority_reason":"legacy"}],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('A7B36A6194F0DC1D6F1D99982981F6E8'), 3375420396845, 14, 8447395864423579341, 6, 28, 0, 3375549997167, 3375420397187, NULL, '{"id":"4716793d212e969e","terms":{"method":"deferred_acceptance","public_source":null,"closes_at":null,"tiers":[]},"commitment":"b09dde3f0c0885206f718332cb744bdd8eeda28a72f203858413cb5045daa015","committed_at":"2076-12-17T08:46:37.061Z","closing":{"at":"2076-12-17T08:46:37.095Z","digest":"516a314ed2ba408d20a28de2658d94ef119c178a05e4bbfb0d372f704256290a","edition":2810123835,"pools":2,"entrants":3,"next_entry":7},"run":{"at":"2076-12-17T08:46:37.151Z","seed":"677fc32ab19ec5f55ecfdb659ec91528b269707502228d44f2995d5b7c169498","public_value":null,"applied":13,"advanced_at":null,"is_published":true,"withheld":0}}', NULL),
  (3, 'orbit', 'Orbit', 'launch', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":false,"on_free_seat":"manual","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"7d","reminder":false,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":3,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":5,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name"],"required":[],"options":{},"largest_party":null,"shows_seats":false,"tiers":[],"discreet":false,"fields":[{"key":"team","label":"Team","type":"text","required":false,"options":[],"purpose":null,"sensitive":false,"shown_to_hosts":false}],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":"Email me news about the launch as well.","accent_color":null}', unhex('8488C26B4DA02EB84138459D64AD56D0'), 1798620398370, 4, -7185447318112288026, 3, 9, 0, NULL, 1798620398605, NULL, NULL, NULL),
  (4, 'fall', 'Fall', 'term', 'America/New_York', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":true,"on_free_seat":"admit","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"24h","reminder":true,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"sign_in","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":false,"one_entry_per":"course","any_pool":false,"ask_for":["name"],"required":[],"options":{},"largest_party":null,"shows_seats":false,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('15A1967214BC1E1B469B33CF6A412804'), 1798620398738, 8, 8396074962969404131, 2, 10, 0, NULL, 1798620398963, NULL, NULL, NULL),
  (5, 'diner', 'Diner', 'restaurant', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":true,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":false,"on_free_seat":"manual","paused":false,"awaiting_draw":false,"drip":null,"offer_window":"10m","reminder":true,"quiet_hours":null,"close_at_start":false,"alert_after_misses":null,"alert_email":null,"max_offers":2,"on_decline":"exit","confirm":"none","channel":"sms","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":true,"ask_for":["name","phone","party_size","wants","accessibility_needs"],"required":["party_size"],"options":{},"largest_party":20,"shows_seats":false,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('E0A17C7B8A7904A371C70B85EB3DE7AB'), 1798620399038, 7, -1040310562933905443, 2, 9, 0, NULL, 1798620399912, NULL, NULL, NULL),
  (6, 'raffle', 'Raffle', 'event', 'UTC', '{"open":true,"opens_at":null,"hours":[],"closes_at":null,"longest_stay":null,"host_stand":false,"windows":{},"add_deadline":null,"drop_deadline":null,"max_credits":null,"max_lines":null,"classes_from":null,"classes_until":null,"walk_in":true,"on_free_seat":"offer","paused":false,"awaiting_draw":true,"drip":null,"offer_window":"48h","reminder":true,"quiet_hours":null,"close_at_start":true,"alert_after_misses":null,"alert_email":null,"max_offers":1,"on_decline":"exit","confirm":"email","channel":"email","region":null,"sms_countries":[],"spots_per_referral":0,"referral_burst":20,"limit_per_ip":10000,"limit_per_address":60,"limit_per_account":1200,"turnstile":false,"allowed_origins":[],"fit":"skip","activation_url":null,"wait":true,"one_entry_per":"list","any_pool":false,"ask_for":["name","party_size","pools","wants","group_reservation_id"],"required":[],"options":{},"largest_party":20,"shows_seats":true,"tiers":[],"discreet":false,"fields":[],"sensitive_keys":[],"purposes":{},"keep_unconfirmed":null,"keep_ended":null,"keep_joined":null,"public_catalog":true,"scratch":false,"description":null,"consent_text":null,"accent_color":null}', unhex('4A9BDD50E58C3F275E114FE5290C7C1E'), 1798620400076, 8, -226209206047030385, 3, 13, 0, NULL, 1798620400403, NULL, '{"id":"1fa0d9218f36cc62","terms":{"method":"lottery","public_source":null,"closes_at":null,"tiers":[]},"commitment":"ba9587401ed80d27ee5c6df1e8c04ace9da98a3d5b5b9bcf457eda39802e9258","committed_at":"2026-12-30T08:46:40.135Z","closing":{"at":"2026-12-30T08:46:40.379Z","digest":"cc381a641ab19fafe793c1b70a8e044914cfbbcde0360cee5fa9431ca9ef31e2","edition":2962593700,"pools":1,"entrants":2,"next_entry":4},"run":null}', NULL);
INSERT INTO batches (list_id, version, batch_id, touched) VALUES
  (1, 1, -1033490064631960202, '{"pools":[],"people":[],"entries":[]}'),
  (1, 2, 1742417458804662982, '{"pools":[1],"people":[],"entries":[]}'),
  (1, 3, -70756440550651733, '{"pools":[],"people":[1],"entries":[1]}'),
  (1, 4, -672523851885228289, '{"pools":[],"people":[2],"entries":[2]}'),
  (1, 5, -1760967346553003297, '{"pools":[],"people":[3],"entries":[3]}'),
  (1, 6, 3227706393128232353, '{"pools":[],"people":[],"entries":[1,2]}'),
  (2, 1, 5232168008488821432, '{"pools":[],"people":[],"entries":[]}'),
  (2, 2, 2899728609989602324, '{"pools":[1],"people":[],"entries":[]}'),
  (2, 3, -1858344764576885603, '{"pools":[2],"people":[],"entries":[]}'),
  (2, 4, 3373009854681239952, '{"pools":[],"people":[1],"entries":[1,2]}'),
  (2, 5, 1580334179206268798, '{"pools":[],"people":[2],"entries":[3,4]}'),
  (2, 6, -4913510876148331077, '{"pools":[],"people":[3],"entries":[5,6]}'),
  (2, 7, -4571464564572892267, '{"pools":[],"people":[],"entries":[]}'),
  (2, 8, 6046877733076661301, '{"pools":[],"people":[],"entries":[]}'),
  (2, 9, -5676329316237204419, '{"pools":[],"people":[],"entries":[]}'),
  (2, 10, 5420002632884471394, '{"pools":[],"people":[],"entries":[1,2,3,4,5,6]}'),
  (2, 11, -6714691349039571936, '{"pools":[],"people":[],"entries":[1,4]}'),
  (2, 12, -4538225843275832096, '{"pools":[],"people":[],"entries":[]}'),
  (2, 13, -2751251178182816240, '{"pools":[],"people":[],"entries":[]}'),
  (2, 14, 8447395864423579341, '{"pools":[],"people":[],"entries":[]}'),
  (3, 1, -5011008042490715844, '{"pools":[1],"people":[],"entries":[]}'),
  (3, 2, -1888447549909626927, '{"pools":[],"people":[1],"entries":[1]}'),
  (3, 3, 460206975506526575, '{"pools":[],"people":[2],"entries":[2]}'),
  (3, 4, -7185447318112288026, '{"pools":[],"people":[3],"entries":[2,3]}'),
  (4, 1, -8525993591752583236, '{"pools":[],"people":[],"entries":[]}'),
  (4, 2, 2673986413751517815, '{"pools":[1],"people":[],"entries":[]}'),
  (4, 3, 2998863206732663308, '{"pools":[2],"people":[],"entries":[]}'),
  (4, 4, 7245581943225036122, '{"pools":[],"people":[1],"entries":[]}'),
  (4, 5, -3389072156866202510, '{"pools":[],"people":[],"entries":[1]}'),
  (4, 6, 2267173843111811132, '{"pools":[],"people":[2],"entries":[]}'),
  (4, 7, 2739415381855924317, '{"pools":[],"people":[],"entries":[2]}'),
  (4, 8, 8396074962969404131, '{"pools":[],"people":[2],"entries":[]}'),
  (5, 1, -5322089524318551052, '{"pools":[],"people":[],"entries":[]}'),
  (5, 2, -4563175088805733396, '{"pools":[1],"people":[],"entries":[]}'),
  (5, 3, -4984861423454963195, '{"pools":[2],"people":[],"entries":[]}'),
  (5, 4, 1097733786038790446, '{"pools":[3],"people":[],"entries":[]}'),
  (5, 5, 3495524284716809074, '{"pools":[],"people":[1],"entries":[1]}'),
  (5, 6, 4270908875119086819, '{"pools":[],"people":[],"entries":[1]}'),
  (5, 7, -1040310562933905443, '{"pools":[],"people":[2],"entries":[2]}'),
  (6, 1, -7298015777245529887, '{"pools":[],"people":[],"entries":[]}'),
  (6, 2, 6901802285256006038, '{"pools":[1],"people":[],"entries":[]}'),
  (6, 3, 7107049479800692700, '{"pools":[],"people":[],"entries":[]}'),
  (6, 4, -661807050874093203, '{"pools":[],"people":[1],"entries":[1]}'),
  (6, 5, 6349091589070997177, '{"pools":[],"people":[2],"entries":[2]}'),
  (6, 6, -6144771959079402529, '{"pools":[],"people":[3],"entries":[3]}'),
  (6, 7, -1170819190814231349, '{"pools":[],"people":[3],"entries":[3]}'),
  (6, 8, -226209206047030385, '{"pools":[],"people":[],"entries":[]}');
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
  (1, 1, 3859236764417049001, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (1, 2, -284920369543871655, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (1, 3, -1866911771971835699, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (2, 1, -8059257794470426006, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (2, 2, -4320387417362328724, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (2, 3, 686365222122369477, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (3, 1, -6232131908414207620, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (3, 2, 3402403525242203188, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (3, 3, -5067001425954484218, NULL, 1, 0, 1, NULL, 0, NULL, NULL, NULL, 0),
  (4, 1, 2757296772850453949, NULL, 1, 0, 0, NULL, 0, 'gus', '{"groups":["senior"],"completed":[],"in_progress":[],"holds":[],"max_credits":null,"opens_at":null}', NULL, 0),
  (4, 2, 8068135652008681437, NULL, 1, 0, 0, NULL, 0, 'hal', '{"groups":["senior"],"completed":[],"in_progress":[],"holds":[],"max_credits":null,"opens_at":null}', '{"overrides":[{"rule":"prerequisite","pool":2}]}', 0),
  (5, 1, NULL, NULL, 0, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (5, 2, NULL, 1679563036283334081, 0, 0, 0, NULL, 0, NULL, NULL, NULL, 1),
  (6, 1, -4566439765792315738, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
  (6, 2, -3368197565734082545, NULL, 1, 0, 0, NULL, 0, NULL, NULL, NULL, 0),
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
  (1, 1, 1, 'cancelled', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'FX2YA664', -6292154192137882927, NULL, 'key', 1, 3375420395838, 3375420395838, 3375420396043, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (1, 2, 2, 'invited', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'C9HNAXHN', 5849709659043382020, NULL, 'key', 1, 3375420395883, NULL, NULL, NULL, 1, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (1, 3, 3, 'waiting', '[1]', NULL, 1, 0, NULL, 3, 0, 0, NULL, 0, 'TYCSF563', -3013395537049182794, NULL, 'key', 1, 3375420395930, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (2, 1, 1, 'invited', '[1]', NULL, 1, 0, 1, 1, 0, 0, NULL, 0, '719AW7HK', -4377290473374692829, NULL, 'key', 1, 3375420396953, NULL, NULL, NULL, 1, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 2, 1, 'waiting', '[2]', NULL, 1, 0, 2, 1, 0, 0, NULL, 0, 'JFT9T46W', -4631997521908585916, NULL, 'key', 1, 3375420396953, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 3, 2, 'waiting', '[1]', NULL, 1, 0, 1, 2, 0, 0, NULL, 0, 'M3T3TSRZ', -5135791710757761132, NULL, 'key', 1, 3375420396985, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 4, 2, 'invited', '[2]', NULL, 1, 0, 2, 2, 0, 0, NULL, 0, 'NKFA451W', 2969989732273459936, NULL, 'key', 1, 3375420396985, NULL, NULL, NULL, 1, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 5, 3, 'waiting', '[1]', NULL, 1, 0, 1, 3, 0, 0, NULL, 0, '9Q9WADDR', 4495161781528210425, NULL, 'key', 1, 3375420397018, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (2, 6, 3, 'waiting', '[2]', NULL, 1, 0, 2, 3, 0, 0, NULL, 0, '4P5WRT0T', -6103159563334735520, NULL, 'key', 1, 3375420397018, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 1, NULL),
  (3, 1, 1, 'waiting', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, '5HNYDXD6', -4624136280178947265, NULL, 'key', 1, 1798620398508, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (3, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 1, NULL, 0, 'D0ARPHMR', -2463510861840161990, NULL, 'key', 1, 1798620398552, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (3, 3, 3, 'waiting', '[1]', NULL, 1, 0, NULL, 3, 0, 0, 2, 1, 'KRPHMEKT', -1811801396771263347, NULL, 'key', 1, 1798620398605, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (4, 1, 1, 'joined', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'QTFPVQ78', 8939560146906158152, NULL, 'key', 1, 1798620398872, 1798620398872, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (4, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'KWQEJY6Q', -5211198014510812343, NULL, 'key', 1, 1798620398933, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (5, 1, 1, 'joined', NULL, '{}', 4, 0, NULL, 1, 0, 0, NULL, 0, 'DM4BF0X9', 4422218923086402121, NULL, 'key', 1, 1798620399219, 1798620399253, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (5, 2, 2, 'waiting', NULL, '{}', 2, 0, NULL, 2, 0, 0, NULL, 0, 'TB3BGKE3', -4112168677026734215, NULL, 'key', 1, 1798620399912, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL, NULL, 0, NULL),
  (6, 1, 1, 'waiting', '[1]', NULL, 1, 0, NULL, 1, 0, 0, NULL, 0, 'MCFY08GB', 3161711159118042205, NULL, 'key', 1, 1798620400159, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (6, 2, 2, 'waiting', '[1]', NULL, 1, 0, NULL, 2, 0, 0, NULL, 0, 'HJ0R2Q8Q', -1413625164475216289, NULL, 'key', 1, 1798620400187, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL),
  (6, 3, 3, 'cancelled', '[1]', NULL, 1, 0, NULL, 3, 0, 0, NULL, 0, 'W329REPY', 0, NULL, 'key', 1, 1798620400215, NULL, 1798620400330, NULL, 0, 0, NULL, 1, NULL, NULL, NULL, 0, NULL);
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
  (2, 1, 1, 1),
  (2, 4, 2, 1),
  (4, 1, 1, 1),
  (5, 1, 3, 4);
INSERT INTO offers (list_id, entry_id, number, state, pools, channel, invited_at, deadline, responded_at, announce_at, remind_at) VALUES
  (1, 2, 1, 'open', '[1]', 'email', 3375420396043, 3375593196043, NULL, NULL, 3375549996043),
  (2, 1, 1, 'open', '[1]', 'email', 3375420397167, 3375593197167, NULL, NULL, 3375549997167),
  (2, 4, 1, 'open', '[2]', 'email', 3375420397167, 3375593197167, NULL, NULL, 3375549997167);
INSERT INTO events (list_id, id, at, kind, actor, actor_id, reason, entry_id, pool_id, status, position_before, position_after, facts) VALUES
  (1, 1, 3375420395682, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (1, 2, 3375420395797, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (1, 3, 3375420395838, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 4, 3375420395838, 'joined', 'key', 1, 'walk_in', 1, NULL, 'joined', NULL, NULL, '{"granted":[1]}'),
  (1, 5, 3375420395883, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 6, 3375420395883, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (1, 7, 3375420395930, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (1, 8, 3375420395930, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, 2, NULL),
  (1, 9, 3375420396043, 'cancelled', 'key', 1, NULL, 1, NULL, 'cancelled', NULL, NULL, NULL),
  (1, 10, 3375420396043, 'invited', 'system', NULL, 'next_in_line', 2, NULL, 'invited', 1, NULL, '{"granted":[1],"deadline":"2076-12-19T08:46:36.043Z"}'),
  (2, 1, 3375420396845, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 2, 3375420396888, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (2, 3, 3375420396918, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (2, 4, 3375420396953, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 5, 3375420396953, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, NULL, NULL),
  (2, 6, 3375420396953, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 7, 3375420396953, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, NULL, NULL),
  (2, 8, 3375420396985, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 9, 3375420396985, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, NULL, NULL),
  (2, 10, 3375420396985, 'created', 'key', 1, NULL, 4, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 11, 3375420396985, 'queued', 'key', 1, NULL, 4, NULL, 'waiting', NULL, NULL, NULL),
  (2, 12, 3375420397018, 'created', 'key', 1, NULL, 5, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 13, 3375420397018, 'queued', 'key', 1, NULL, 5, NULL, 'waiting', NULL, NULL, NULL),
  (2, 14, 3375420397018, 'created', 'key', 1, NULL, 6, NULL, 'unconfirmed', NULL, NULL, NULL),
  (2, 15, 3375420397018, 'queued', 'key', 1, NULL, 6, NULL, 'waiting', NULL, NULL, NULL),
  (2, 16, 3375420397061, 'draw_committed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 17, 3375420397061, 'list_changed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 18, 3375420397115, 'draw_closed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 19, 3375420397151, 'draw_run', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"pool"}'),
  (2, 20, 3375420397157, 'drawn', 'system', NULL, 'draw', 1, NULL, 'waiting', NULL, NULL, '{"place":1}'),
  (2, 21, 3375420397157, 'drawn', 'system', NULL, 'draw', 2, NULL, 'waiting', NULL, NULL, '{"place":1}'),
  (2, 22, 3375420397157, 'drawn', 'system', NULL, 'draw', 3, NULL, 'waiting', NULL, NULL, '{"place":2}'),
  (2, 23, 3375420397157, 'drawn', 'system', NULL, 'draw', 4, NULL, 'waiting', NULL, NULL, '{"place":2}'),
  (2, 24, 3375420397157, 'drawn', 'system', NULL, 'draw', 5, NULL, 'waiting', NULL, NULL, '{"place":3}'),
  (2, 25, 3375420397157, 'drawn', 'system', NULL, 'draw', 6, NULL, 'waiting', NULL, NULL, '{"place":3}'),
  (2, 26, 3375420397167, 'invited', 'system', NULL, 'draw', 1, NULL, 'invited', NULL, NULL, '{"granted":[1],"deadline":"2076-12-19T08:46:37.167Z"}'),
  (2, 27, 3375420397167, 'invited', 'system', NULL, 'draw', 4, NULL, 'invited', NULL, NULL, '{"granted":[2],"deadline":"2076-12-19T08:46:37.167Z"}'),
  (2, 28, 3375420397177, 'list_changed', 'system', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"pool"}'),
  (3, 1, 1798620398370, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":5,"one_entry_per":"list"}'),
  (3, 2, 1798620398370, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":null,"counts":"seats","parent":null}}'),
  (3, 3, 1798620398508, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 4, 1798620398508, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, 1, NULL),
  (3, 5, 1798620398552, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 6, 1798620398552, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 2, NULL),
  (3, 7, 1798620398605, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (3, 8, 1798620398605, 'referral_credited', 'key', 1, NULL, 2, NULL, 'waiting', 2, 1, '{"referral_count":1}'),
  (3, 9, 1798620398605, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, 3, NULL),
  (4, 1, 1798620398738, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"course"}'),
  (4, 2, 1798620398774, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (4, 3, 1798620398808, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":9,"counts":"seats","parent":null}}'),
  (4, 4, 1798620398842, 'person_saved', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"person":1}'),
  (4, 5, 1798620398872, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (4, 6, 1798620398872, 'joined', 'key', 1, 'walk_in', 1, NULL, 'joined', NULL, NULL, '{"granted":[1]}'),
  (4, 7, 1798620398907, 'person_saved', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"person":2}'),
  (4, 8, 1798620398933, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (4, 9, 1798620398933, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (4, 10, 1798620398963, 'override_granted', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"person":2,"rule":"prerequisite"}'),
  (5, 1, 1798620399038, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (5, 2, 1798620399110, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"parties","parent":null}}'),
  (5, 3, 1798620399140, 'pool_created', 'key', 1, NULL, NULL, 2, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"parties","parent":null}}'),
  (5, 4, 1798620399177, 'pool_created', 'key', 1, NULL, NULL, 3, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"parties","parent":null},"combines":[1,2]}'),
  (5, 5, 1798620399219, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (5, 6, 1798620399219, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, 1, NULL),
  (5, 7, 1798620399253, 'joined', 'key', 1, 'top_of_line', 1, NULL, 'joined', 1, NULL, '{"granted":[3]}'),
  (5, 8, 1798620399912, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (5, 9, 1798620399912, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, 1, NULL),
  (6, 1, 1798620400076, 'list_created', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (6, 2, 1798620400116, 'pool_created', 'key', 1, NULL, NULL, 1, NULL, NULL, NULL, '{"limit":{"capacity":1,"counts":"seats","parent":null}}'),
  (6, 3, 1798620400135, 'draw_committed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"one_entry_per":"list"}'),
  (6, 4, 1798620400135, 'list_changed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"list"}'),
  (6, 5, 1798620400159, 'created', 'key', 1, NULL, 1, NULL, 'unconfirmed', NULL, NULL, NULL),
  (6, 6, 1798620400159, 'queued', 'key', 1, NULL, 1, NULL, 'waiting', NULL, NULL, NULL),
  (6, 7, 1798620400187, 'created', 'key', 1, NULL, 2, NULL, 'unconfirmed', NULL, NULL, NULL),
  (6, 8, 1798620400187, 'queued', 'key', 1, NULL, 2, NULL, 'waiting', NULL, NULL, NULL),
  (6, 9, 1798620400215, 'created', 'key', 1, NULL, 3, NULL, 'unconfirmed', NULL, NULL, NULL),
  (6, 10, 1798620400215, 'queued', 'key', 1, NULL, 3, NULL, 'waiting', NULL, NULL, NULL),
  (6, 11, 1798620400330, 'cancelled', 'key', 1, NULL, 3, NULL, 'cancelled', NULL, NULL, NULL),
  (6, 12, 1798620400330, 'erased', 'key', 1, NULL, 3, NULL, 'cancelled', NULL, NULL, NULL),
  (6, 13, 1798620400403, 'draw_closed', 'key', 1, NULL, NULL, NULL, NULL, NULL, NULL, '{"spots_per_referral":0,"awaiting_draw":true,"one_entry_per":"list"}');
INSERT INTO notes (list_id, event_id, text) VALUES
  (1, 9, 'Unwell');
INSERT INTO replies (id, key, fingerprint, outcome, created_at) VALUES
  (1, unhex('FD7EDDDC0A654C93D82FFF0533767044'), unhex('FE7FAE1BBA89DCDFA497E6922BF548FA'), '{"Ok":{"entry":{"entry":{"id":1,"person":1,"status":"cancelled","ask":{"choice":{"pools":[1]},"party_size":1},"place":1,"code":"FX2YA664","nonce":12154589881571668689,"entered_by":{"key":1},"signup_time":"2076-12-17T08:46:35.838Z","joined_at":"2076-12-17T08:46:35.838Z","ended_at":"2076-12-17T08:46:36.043Z","annotated":true},"position":null,"effect":"changed"}}}', 3375420396043);
INSERT INTO messages (id, list_id, entry_id, kind, occasion, position, created_at, urgent, due_at, state, attempts, finished_at, last_error, person_id, channel, text_state) VALUES
  (1, 1, 1, 'joined', 0, NULL, 3375420395838, 0, 3375420395838, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (2, 1, 2, 'waiting', 0, 1, 3375420395883, 0, 3375420395883, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (3, 1, 3, 'waiting', 0, 2, 3375420395930, 0, 3375420395930, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (4, 1, 2, 'offer', 1, NULL, 3375420396043, 1, 3375420396043, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (5, 2, 1, 'waiting', 0, NULL, 3375420396953, 0, 3375420396953, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (6, 2, 3, 'waiting', 0, NULL, 3375420396985, 0, 3375420396985, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (7, 2, 5, 'waiting', 0, NULL, 3375420397018, 0, 3375420397018, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (8, 2, 1, 'offer', 1, NULL, 3375420397167, 1, 3375420397167, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (9, 2, 4, 'offer', 1, NULL, 3375420397167, 1, 3375420397167, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (10, 2, 5, 'waiting', 0, 2, 3375420397183, 0, 3375420397183, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (11, 3, 1, 'waiting', 0, 1, 1798620398508, 0, 1798620398508, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (12, 3, 2, 'waiting', 0, 2, 1798620398552, 0, 1798620398552, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (13, 3, 2, 'moved_up', 1, 1, 1798620398605, 0, 1798620398605, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (14, 3, 3, 'waiting', 0, 3, 1798620398605, 0, 1798620398605, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (15, 4, 1, 'joined', 0, NULL, 1798620398872, 0, 1798620398872, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (16, 4, 2, 'waiting', 0, 1, 1798620398933, 0, 1798620398933, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (17, 5, 2, 'waiting', 0, 1, 1798620399912, 0, 1798620399912, 'failed', 2, 1798620401038, 'This number has opted out of texts', NULL, 'sms', 'opted_out'),
  (18, 6, 1, 'waiting', 0, NULL, 1798620400159, 0, 1798620400159, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (19, 6, 2, 'waiting', 0, NULL, 1798620400187, 0, 1798620400187, 'pending', 0, NULL, NULL, NULL, 'email', NULL),
  (20, 6, 3, 'waiting', 0, NULL, 1798620400215, 0, 1798620400215, 'pending', 0, NULL, NULL, NULL, 'email', NULL);
INSERT INTO staff (id, email, name, password_hash, role, confined_to, created_at, removed_at) VALUES
  (1, 'rae@example.org', 'rae', '$argon2id$v=19$m=19456,t=2,p=1$1gsYYBnTtwBJflu1JkB6rQ$7jFWpAS56aPMO+W5OEXMAmwjyIdGMVXG6/iKiu9gsfY', 'owner', NULL, 3375420396349, NULL),
  (2, 'sam@example.org', 'sam', NULL, NULL, NULL, 3375420396525, NULL);
INSERT INTO staff_roles (staff_id, list_id, role) VALUES
  (2, 1, 'viewer');
INSERT INTO staff_sessions (hash, staff_id, expires_at) VALUES
  (unhex('6022A07A12D7E48812B44370B805102FA199313AA25BD7241A5FC46EA9237674'), 1, 3376629996490);
INSERT INTO actions (id, at, actor, actor_id, list_id, what) VALUES
  (1, 1798620394551, 'command_line', NULL, NULL, 'Made the API key released: read and write, on every list'),
  (2, 3375420395987, 'key', 1, 1, 'Added a webhook to 127.0.0.1'),
  (3, 3375420396308, 'key', 1, 1, 'Turned off the webhook to 127.0.0.1'),
  (4, 3375420396349, 'command_line', NULL, NULL, 'Added rae (rae@example.org), with the owner role on the whole site'),
  (5, 3375420396490, 'staff', 1, NULL, 'Set their password from a link'),
  (6, 3375420396525, 'command_line', NULL, NULL, 'Added sam (sam@example.org), with no role on the whole site'),
  (7, 3375420396675, 'staff', 1, 1, 'Added sam (sam@example.org), with the viewer role on the list'),
  (8, 1798620398473, 'key', 1, 3, 'Changed the template “In line”'),
  (9, 1798620399074, 'key', 1, 5, 'Changed the text “Offer”'),
  (10, 1798620400235, 'key', 1, 6, 'Added a webhook to hooks.example.com'),
  (11, 1798620400303, 'key', 1, 6, 'Turned off the webhook to hooks.example.com'),
  (12, 1798620400519, 'key', 1, NULL, 'Deleted the practice list Gone');
INSERT INTO password_links (hash, staff_id, expires_at, nonce, due_at, attempts, last_error) VALUES
  (unhex('E2CE6A53C98804BCE790D0A0358C874C4ED60CB8A0FD0366F5C929DDE39F92DE'), 2, 3375679596525, NULL, NULL, 0, NULL);
INSERT INTO imports (id, list_id, file_name, stage, turn, choices, findings, touched_at) VALUES
  (7286899577914582486, 1, 'late.csv', 'checked', 2, '{"cancel_missing":false,"date_order":null,"kind":"entries","map":[],"overrides":[],"skip_bad_rows":false,"skip_refused":false}', '{"bad_rows":0,"caution":null,"fault":null,"needs_date_order":false,"problems":[],"progress":null,"report":{"counts":[[1,"new"],[0,"unchanged"],[0,"repeated"],[0,"refused"]],"notes":[],"sections":[],"sentences":["Read 1 row. Nobody is mailed.","New entries: 1 waiting."],"unused_columns":[],"warning":null},"survey":{"columns":[{"field":"email","name":"Email","position":1,"sample":"uma@example.org"},{"field":"name","name":"Name","position":2,"sample":"Uma"}],"fields":["email","phone","name","first_name","last_name","applicant","status","signup_time","number","position","tier","priority","priority_boost","rank","group_reservation_id","weight","shares_draw","pools","product","variation","wants","seat_category","seating_area","appointment_type","term","program_id","grade","accessibility_needs","application_id","priority_reason","priority_verified","capacity_snapshot","granted","party_size","referral_code","referred_by","referral_count","source","utm.source","utm.medium","utm.campaign","utm.term","utm.content","consent_given","consent_timestamp","consent_text","unsubscribed","invited_at","response_deadline","responded_at","joined_at","ended_at","metadata"]}}', 3375420396741);
INSERT INTO import_parts (import_id, number, bytes) VALUES
  (7286899577914582486, 0, unhex('456D61696C2C4E616D650A756D61406578616D706C652E6F72672C556D610A'));
INSERT INTO webhooks (id, list_id, url, event_kinds, include_sensitive, state, nonce, old_nonce, old_nonce_until, created_at, last_event, failed_rounds, resting_until, leased_until, removed_at) VALUES
  (1, 1, 'http://127.0.0.1:18475/hook', '["cancelled"]', 0, 'paused', 748598857183536659, NULL, NULL, 3375420395987, 10, 1, 0, 0, NULL),
  (2, 6, 'https://hooks.example.com/', '["erased"]', 0, 'paused', -3685320061774272012, NULL, NULL, 1798620400235, 10, 0, 0, 0, NULL);
INSERT INTO webhook_deliveries (id, webhook_id, event_id, kind, entry_id, created_at, due_at, state, attempts, tried_at, last_status, last_error) VALUES
  (1, 1, 9, 'cancelled', 1, 3375420396155, 3375420397205, 'pending', 1, 3375420396205, 404, NULL);
INSERT INTO templates (list_id, kind, subject, heading, body) VALUES
  (3, 'waiting', 'Aboard', 'Hello', 'You are #{{ position }}.');
INSERT INTO entry_answers (list_id, entry_id, key, value) VALUES
  (3, 1, 'team', 'red');
INSERT INTO answer_indexes (list_id, key, declared, unfilled) VALUES
  (3, 'team', 1, 0);
INSERT INTO draw_parts (list_id, edition, section, number, lines) VALUES
  (2, 2810123835, 'pools', 0, '{"code":"oak","free":1}
{"code":"elm","free":1}
'),
  (2, 2810123835, 'entrants', 0, '{"pseudonym":"54bcc7a0941f84336717","weight":2,"wishes":[{"options":[{"pools":[0]}]},{"options":[{"pools":[1]}]}]}
{"pseudonym":"77460700aabab33319c6","weight":2,"wishes":[{"options":[{"pools":[0]}]},{"options":[{"pools":[1]}]}]}
{"pseudonym":"9842a981ef3c7661c5f1","weight":2,"wishes":[{"options":[{"pools":[0]}]},{"options":[{"pools":[1]}]}]}
'),
  (2, 2810123835, 'holders', 0, '{"person":2,"entries":[3,4]}
{"person":3,"entries":[5,6]}
{"person":1,"entries":[1,2]}
'),
  (2, 2810123835, 'awards', 0, '{"pseudonym":"54bcc7a0941f84336717","ticket":"83eba91f473e1a4b0c24b8932111920b9e48dfe30cd323cb6da0985c0bcb7d1a","number":2,"won":[{"option":1}]}
{"pseudonym":"77460700aabab33319c6","ticket":"8414ada4bf571fb6978e299d029dc131fc7b329a51cea8e581ea26acd1f053e6","number":3}
{"pseudonym":"9842a981ef3c7661c5f1","ticket":"831bff599bb29f88a90e1bdf5089ff70362308205ca214b41ffe99d0ecf495c5","number":1,"won":[{"option":0}]}
'),
  (6, 2962593700, 'pools', 0, '{"code":"prize","free":1}
'),
  (6, 2962593700, 'entrants', 0, '{"pseudonym":"57172f4a4aefafb02aaf","weight":1,"wishes":[{"options":[{"pools":[0]}]}]}
{"pseudonym":"6b8280b4f9da683aa6a1","weight":1,"wishes":[{"options":[{"pools":[0]}]}]}
'),
  (6, 2962593700, 'holders', 0, '{"person":1,"entries":[1]}
{"person":2,"entries":[2]}
');
INSERT INTO text_opt_outs (number, at) VALUES
  (unhex('4C4207EE5F26E66DF84E14F5BFCC3AA9'), 1798620400007);
INSERT INTO text_counts (day, number, offers, others) VALUES
  (20817, unhex('00000000000000000000000000000000'), 0, 0),
  (20817, unhex('F307237AA29687EBD62CD7E5E5068B23'), 0, 0);
INSERT INTO text_templates (list_id, kind, body) VALUES
  (5, 'offer', 'Your table is ready.');
INSERT INTO deleted_lists (list_id, is_cleared) VALUES
  (7, 1);
