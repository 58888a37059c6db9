CREATE TABLE sections (
    id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code          text NOT NULL UNIQUE,
    course        text NOT NULL,
    credits       integer NOT NULL,
    days          text[] NOT NULL,
    hours         int4range NOT NULL, -- in minutes of the day
    needs_one_of  text[],
    restricted_to text[] NOT NULL,
    reserved_for  text,
    reserved      integer NOT NULL,
    words         tsvector NOT NULL,
    description   json NOT NULL
);
CREATE INDEX ON sections USING gin (words) WITH (fastupdate = off);

-- Apart from the sections, so that the rows that are locked and rewritten all day are small.
CREATE TABLE seats (
    section_id     integer PRIMARY KEY,
    capacity       integer NOT NULL,
    taken          integer NOT NULL DEFAULT 0,
    taken_reserved integer NOT NULL DEFAULT 0,
    waiting        integer NOT NULL DEFAULT 0
) WITH (fillfactor = 50);

CREATE TABLE students (
    id        integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    roster_id text NOT NULL UNIQUE,
    email     text NOT NULL,
    name      text NOT NULL,
    groups    text[] NOT NULL,
    completed text[] NOT NULL
);

CREATE TABLE entries (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    student_id  integer NOT NULL,
    section_id  integer NOT NULL,
    status      text NOT NULL,
    is_reserved boolean NOT NULL DEFAULT false,
    signup_time timestamptz NOT NULL DEFAULT now(),
    ended_at    timestamptz
);
CREATE UNIQUE INDEX ON entries (student_id, section_id) WHERE status <> 'cancelled';
CREATE INDEX ON entries (section_id, id) WHERE status = 'waiting';

CREATE TABLE events (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    entry_id bigint NOT NULL,
    status   text NOT NULL,
    at       timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON events (entry_id);

CREATE TABLE replies (student_id integer, key text, status integer NOT NULL, body text NOT NULL, PRIMARY KEY (student_id, key));
CREATE TABLE outbox (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, student_id integer NOT NULL, kind text NOT NULL);

-- The counts are put in front of the description, which is then never parsed.
CREATE VIEW shown_sections AS
SELECT id, code, words, days, hours, taken < capacity AS is_open,
    format('{"taken":%s,"available":%s,"waiting":%s,', taken, capacity - taken, waiting) || substr(description::text, 2) AS body
FROM sections JOIN seats ON section_id = id;

CREATE VIEW shown_entries AS
SELECT entries.id, student_id, status, json_build_object(
    'id', entries.id::text, 'status', status, 'person', roster_id, 'pools', ARRAY[code], 'credits', credits,
    'granted', CASE status WHEN 'joined' THEN ARRAY[code] ELSE '{}' END, 'signup_time', signup_time, 'ended_at', ended_at
) AS body
FROM entries JOIN sections ON sections.id = section_id JOIN students ON students.id = student_id;

CREATE FUNCTION add_section(spec json) RETURNS void LANGUAGE sql AS $$
    WITH added AS (
        INSERT INTO sections (code, course, credits, days, hours, needs_one_of, restricted_to, reserved_for, reserved, words, description)
        VALUES (
            spec->>'code', spec->>'course', (spec->>'credits')::integer,
            ARRAY(SELECT json_array_elements_text(spec#>'{meetings,0,days}')),
            int4range(extract(epoch FROM (spec#>>'{meetings,0,start}')::time)::integer / 60,
                      extract(epoch FROM (spec#>>'{meetings,0,end}')::time)::integer / 60),
            string_to_array(spec->>'prerequisites', ' or '),
            ARRAY(SELECT json_array_elements_text(spec->'restricted_to')),
            spec#>>'{reserved,0,group}', coalesce((spec#>>'{reserved,0,seats}')::integer, 0),
            to_tsvector('simple', concat_ws(' ', spec->>'code', spec->>'course', replace(spec->>'course', ' ', ''),
                                            spec->>'title', spec->>'instructor')),
            spec
        ) RETURNING id
    )
    INSERT INTO seats (section_id, capacity) SELECT id, (spec->>'capacity')::integer FROM added
$$;

-- The rule that keeps a student out of a section, if any. `leaving` is an entry that does not count.
CREATE FUNCTION broken_rule(student students, section sections, leaving bigint) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    held record;
BEGIN
    IF NOT section.needs_one_of && student.completed THEN RETURN 'prerequisite'; END IF;
    IF section.restricted_to <> '{}' AND NOT section.restricted_to && student.groups THEN RETURN 'restricted'; END IF;
    SELECT bool_or(course = section.course) AS repeats, bool_or(days && section.days AND hours && section.hours) AS clashes,
        sum(credits) AS credits INTO held
    FROM entries JOIN sections ON sections.id = section_id
    WHERE student_id = student.id AND status <> 'cancelled' AND status = 'joined' AND entries.id IS DISTINCT FROM leaving;
    RETURN CASE WHEN held.repeats THEN 'already_enrolled' WHEN held.clashes THEN 'time_conflict'
        WHEN held.credits + section.credits > 60 THEN 'credit_limit' END;
END $$;

-- Takes a seat if one is left for this student, and says whether it was a reserved one. Null if there is none.
CREATE FUNCTION take_seat(student students, section sections) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    counts seats;
    is_reserved boolean;
BEGIN
    SELECT * INTO counts FROM seats WHERE section_id = section.id;
    is_reserved := section.reserved > counts.taken_reserved AND section.reserved_for = ANY(student.groups);
    IF NOT is_reserved AND counts.taken - counts.taken_reserved >= counts.capacity - section.reserved THEN RETURN NULL; END IF;
    UPDATE seats SET taken = taken + 1, taken_reserved = taken_reserved + is_reserved::integer WHERE section_id = section.id;
    RETURN is_reserved;
END $$;

-- Ends an entry, and gives its seat to the first in line who can use it and is not being written to just now.
CREATE FUNCTION end_entry(entry entries) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    line_length integer;
    section sections;
    student students;
    waiter entries;
    took_reserved boolean;
BEGIN
    UPDATE entries SET status = 'cancelled', ended_at = now() WHERE id = entry.id;
    INSERT INTO events (entry_id, status) VALUES (entry.id, 'cancelled');
    UPDATE seats SET taken = taken - (entry.status = 'joined')::integer, waiting = waiting - (entry.status = 'waiting')::integer,
        taken_reserved = taken_reserved - entry.is_reserved::integer
    WHERE section_id = entry.section_id RETURNING waiting INTO line_length;
    IF entry.status = 'waiting' OR line_length = 0 THEN RETURN; END IF;
    SELECT * INTO section FROM sections WHERE id = entry.section_id;
    FOR waiter IN SELECT * FROM entries WHERE section_id = section.id AND status = 'waiting' ORDER BY id LOOP
        SELECT * INTO student FROM students WHERE id = waiter.student_id FOR UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND OR broken_rule(student, section, NULL) IS NOT NULL;
        took_reserved := take_seat(student, section);
        CONTINUE WHEN took_reserved IS NULL;
        UPDATE entries SET status = 'joined', is_reserved = took_reserved WHERE id = waiter.id;
        UPDATE seats SET waiting = waiting - 1 WHERE section_id = section.id;
        INSERT INTO events (entry_id, status) VALUES (waiter.id, 'joined');
        INSERT INTO outbox (student_id, kind) VALUES (student.id, 'admitted');
        RETURN;
    END LOOP;
END $$;

-- One request, in one round trip: a drop (`leaving`), an enrollment (`wanted`), a swap (both) or a mail (neither).
CREATE FUNCTION change(who integer, request_key text, leaving bigint, wanted text, waits boolean, OUT answer integer, OUT reply text)
LANGUAGE plpgsql AS $$
DECLARE
    student students;
    section sections;
    old entries;
    refusal text;
    took_reserved boolean;
    shown bigint := leaving;
    new_status text;
BEGIN
    SELECT * INTO student FROM students WHERE id = who FOR UPDATE;
    SELECT status, body INTO answer, reply FROM replies WHERE student_id = who AND key = request_key;
    IF FOUND THEN RETURN; END IF;
    IF leaving IS NOT NULL THEN
        SELECT * INTO old FROM entries WHERE id = leaving;
        IF old.student_id IS DISTINCT FROM who OR old.status = 'cancelled' THEN refusal := 'invalid_transition'; END IF;
    END IF;
    IF wanted IS NOT NULL AND refusal IS NULL THEN
        SELECT * INTO STRICT section FROM sections WHERE code = wanted;
        refusal := broken_rule(student, section, leaving);
    END IF;
    IF refusal IS NULL AND (leaving IS NOT NULL OR wanted IS NOT NULL) THEN
        PERFORM FROM seats WHERE section_id = ANY(ARRAY[section.id, old.section_id]) ORDER BY section_id FOR UPDATE;
    END IF;
    IF wanted IS NOT NULL AND refusal IS NULL THEN
        took_reserved := take_seat(student, section);
        new_status := CASE WHEN took_reserved IS NOT NULL THEN 'joined' WHEN waits THEN 'waiting' END;
        IF new_status IS NULL THEN
            refusal := 'full';
        ELSE
            INSERT INTO entries (student_id, section_id, status, is_reserved)
            VALUES (who, section.id, new_status, took_reserved IS TRUE) RETURNING id INTO shown;
            INSERT INTO events (entry_id, status) VALUES (shown, new_status);
            IF new_status = 'waiting' THEN UPDATE seats SET waiting = waiting + 1 WHERE section_id = section.id; END IF;
        END IF;
    END IF;
    IF refusal IS NOT NULL THEN
        answer := 409;
        reply := json_build_object('code', refusal);
    ELSIF shown IS NULL THEN
        INSERT INTO outbox (student_id, kind) VALUES (who, 'schedule');
        answer := 200;
        reply := '{"queued":true}';
    ELSE
        IF leaving IS NOT NULL THEN PERFORM end_entry(old); END IF;
        answer := CASE WHEN wanted IS NULL THEN 200 ELSE 201 END;
        SELECT body INTO reply FROM shown_entries WHERE id = shown;
    END IF;
    INSERT INTO replies VALUES (who, request_key, answer, reply);
END $$;
