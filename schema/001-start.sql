-- The first format of a home's store. Times are Unix seconds; "json" columns hold JSON text.
-- A column that is "packed" holds one Zstandard frame, which `zstd -d` reads.

CREATE TABLE value (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Campaigns

CREATE TABLE campaign (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    created INTEGER NOT NULL,
    seed TEXT NOT NULL,
    salt TEXT NOT NULL,
    phase INTEGER NOT NULL DEFAULT 0 CHECK (phase BETWEEN 0 AND 3), -- setup, open, review, ended
    turn INTEGER NOT NULL DEFAULT 0,
    deadline INTEGER,
    paused INTEGER NOT NULL DEFAULT 0,
    revealed INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '{}'
) STRICT;

-- What the daemon must do for a campaign, and when.
CREATE TABLE timer (
    campaign INTEGER NOT NULL REFERENCES campaign,
    name TEXT NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (campaign, name)
) STRICT;

-- The campaign's own copy, with its map and tables written out.
CREATE TABLE scenario (
    campaign INTEGER PRIMARY KEY REFERENCES campaign,
    json BLOB NOT NULL -- packed
) STRICT;

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    time INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX log_of_campaign ON log (campaign);

-- People. Someone who plays in two campaigns is a person in each, so that a key names its campaign
-- and nothing that happens in one shows in the other.

CREATE TABLE person (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    seat INTEGER NOT NULL REFERENCES seat,
    role INTEGER NOT NULL CHECK (role BETWEEN 0 AND 6), -- Role, in server/store/people.h
    terms TEXT, -- JSON: what he is invited to, or has asked for
    name TEXT NOT NULL,
    address TEXT NOT NULL, -- where mail goes, unless it answers one from another of his addresses
    zone TEXT,
    quiet TEXT, -- the hours in which he wants no reminder
    key TEXT NOT NULL UNIQUE,
    counter INTEGER NOT NULL DEFAULT 0, -- of the mail written to him
    bounce TEXT                         -- why mail to him last failed, until he is heard from
) STRICT;
CREATE INDEX person_of_seat ON person (seat);

CREATE TABLE address (
    address TEXT NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaign,
    person INTEGER NOT NULL REFERENCES person,
    PRIMARY KEY (address, campaign)
) STRICT;
CREATE INDEX address_of_person ON address (person);

-- A place in the campaign. Orders belong to the seat, so they stay when its person changes.
CREATE TABLE seat (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    side TEXT,
    command TEXT NOT NULL, -- a JSON list of entities' ids; empty for a commander-in-chief
    delay INTEGER NOT NULL DEFAULT 0,    -- how many turns late an observer reads
    heard INTEGER NOT NULL DEFAULT 0,    -- the last turn in which its general wrote
    missed INTEGER NOT NULL DEFAULT 0,   -- turns running in which he has not
    relieved INTEGER NOT NULL DEFAULT 0, -- the turn from which others have had his troops
    vacant INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX seat_of_campaign ON seat (campaign);

-- A sign-in link or a browser's session, known by its token's digest.
CREATE TABLE pass (
    digest TEXT PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('link', 'session')),
    campaign INTEGER NOT NULL REFERENCES campaign,
    person INTEGER REFERENCES person, -- NULL for the organiser
    holder TEXT NOT NULL,             -- a digest of his seat, key and address
    expires INTEGER NOT NULL
) STRICT;

-- Turns. Turn 0 is the opening position. A rollback supersedes later turns, which are then played
-- again in new rows.

CREATE TABLE turn (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    number INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    superseded INTEGER
) STRICT;
CREATE UNIQUE INDEX turn_in_play ON turn (campaign, number) WHERE superseded IS NULL;

CREATE TABLE draft (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES turn,
    made INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    outcome TEXT NOT NULL, -- JSON
    orders BLOB NOT NULL,  -- packed JSON: as "queued" and, if rulings changed them, as they "ran"
    world BLOB NOT NULL    -- packed JSON
) STRICT;
CREATE INDEX draft_of_turn ON draft (turn);

CREATE TABLE publication (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES turn,
    draft INTEGER NOT NULL REFERENCES draft,
    published INTEGER NOT NULL,
    withdrawn INTEGER
) STRICT;
CREATE INDEX publication_of_turn ON publication (turn);
CREATE INDEX publication_withdrawn ON publication (turn) WHERE withdrawn IS NOT NULL;

CREATE TABLE view (
    publication INTEGER NOT NULL REFERENCES publication,
    viewer TEXT NOT NULL,
    json BLOB NOT NULL, -- packed
    PRIMARY KEY (publication, viewer)
) STRICT;

-- Numbered for each campaign. It is in force from first_turn to last_turn, which are turns' numbers.
CREATE TABLE ruling (
    campaign INTEGER NOT NULL REFERENCES campaign,
    id INTEGER NOT NULL,
    turn INTEGER NOT NULL REFERENCES turn, -- in which it was made
    first_turn INTEGER NOT NULL,
    last_turn INTEGER NOT NULL,
    made INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL,
    reason TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;

-- The log says who withdrew it, and why.
CREATE TABLE withdrawal (
    campaign INTEGER NOT NULL,
    ruling INTEGER NOT NULL,
    turn INTEGER NOT NULL REFERENCES turn,
    PRIMARY KEY (campaign, ruling, turn),
    FOREIGN KEY (campaign, ruling) REFERENCES ruling
) STRICT;

-- A battle that is fought on a table, and what generals say came of it.
CREATE TABLE battle (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES turn,
    engagement TEXT NOT NULL, -- JSON
    due INTEGER,
    called_in INTEGER
) STRICT;
CREATE UNIQUE INDEX battle_out ON battle (turn) WHERE called_in IS NULL;

CREATE TABLE result (
    id INTEGER PRIMARY KEY,
    battle INTEGER NOT NULL REFERENCES battle,
    side TEXT NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL,
    args TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX result_of_battle ON result (battle);

-- What came in. Mail and the shell share one sequence of receipts.

CREATE TABLE receipt (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    received INTEGER NOT NULL,
    origin TEXT NOT NULL,
    size INTEGER NOT NULL,
    oversize INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    outcome TEXT, -- NULL while it waits
    junk INTEGER NOT NULL DEFAULT 0, -- it may expire
    person INTEGER REFERENCES person,
    sender TEXT,
    subject TEXT,
    fingerprint TEXT
) STRICT;
CREATE INDEX receipt_by_outcome ON receipt (outcome);
CREATE INDEX receipt_junk ON receipt (id, size, received) WHERE junk;
CREATE INDEX receipt_by_fingerprint ON receipt (fingerprint) WHERE NOT junk;
CREATE INDEX receipt_of_person ON receipt (person, received);

CREATE TABLE raw (
    receipt INTEGER PRIMARY KEY REFERENCES receipt,
    bytes BLOB NOT NULL
) STRICT;

-- One line of a general's. The id is made from the receipt and the line, so ids sort as received.
CREATE TABLE input (
    campaign INTEGER NOT NULL REFERENCES campaign,
    id INTEGER NOT NULL,
    receipt INTEGER NOT NULL REFERENCES receipt,
    turn INTEGER NOT NULL REFERENCES turn, -- in which it was given
    for_turn INTEGER NOT NULL,             -- the number of the turn that it is meant for
    side TEXT NOT NULL,
    seat INTEGER REFERENCES seat, -- NULL for the computer's staff
    kind TEXT NOT NULL,
    number INTEGER, -- an order's, counted for each seat
    json TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;
CREATE INDEX input_for_turn ON input (campaign, for_turn, id);
CREATE INDEX input_of_seat ON input (seat, number);
CREATE INDEX input_of_receipt ON input (receipt);

-- A general's text that has not been acted on.
CREATE TABLE hold (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    receipt INTEGER NOT NULL REFERENCES receipt,
    turn INTEGER NOT NULL REFERENCES turn,
    seat INTEGER NOT NULL REFERENCES seat,
    reason TEXT NOT NULL,
    text TEXT NOT NULL,
    settled TEXT -- NULL while it waits
) STRICT;
CREATE INDEX hold_waiting ON hold (campaign) WHERE settled IS NULL;
CREATE INDEX hold_of_receipt ON hold (receipt);

CREATE TABLE message (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    turn INTEGER NOT NULL REFERENCES turn,
    seat INTEGER NOT NULL REFERENCES seat,
    audience TEXT NOT NULL,
    recipients TEXT NOT NULL, -- a JSON list of seats
    text TEXT NOT NULL,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX message_of_turn ON message (turn);
CREATE INDEX message_by_state ON message (campaign, state);

-- What goes out. A mail's bytes are a pure function of its `json` and the parts that it names.

CREATE TABLE part (
    digest TEXT PRIMARY KEY, -- BLAKE2b-256 of the bytes before they were packed
    bytes BLOB NOT NULL      -- packed
) STRICT;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign,
    person INTEGER NOT NULL REFERENCES person,
    counter INTEGER NOT NULL,
    recipient TEXT NOT NULL,
    message_id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    turn INTEGER NOT NULL, -- the number of the turn that a reply to it is meant for
    hold INTEGER REFERENCES hold, -- what it asks him to confirm
    draft INTEGER NOT NULL DEFAULT 0, -- the number of the draft that it shows an umpire
    subject TEXT NOT NULL,
    queued INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'sent', 'failed', 'cancelled')),
    attempts INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER NOT NULL DEFAULT 0,
    sent INTEGER,
    reason TEXT
) STRICT;
CREATE INDEX outbox_queued ON outbox (id) WHERE state = 'queued';
CREATE INDEX outbox_queued_for ON outbox (recipient, id) WHERE state = 'queued';
CREATE INDEX outbox_unsent ON outbox (campaign, kind) WHERE state IN ('queued', 'failed');
CREATE INDEX outbox_sent ON outbox (sent) WHERE sent IS NOT NULL;
CREATE INDEX outbox_of_person ON outbox (person, kind, queued);
CREATE UNIQUE INDEX outbox_by_counter ON outbox (person, counter);

CREATE TABLE outbox_content (
    outbox INTEGER PRIMARY KEY REFERENCES outbox,
    json BLOB NOT NULL -- packed
) STRICT;

-- The record is append-only. Only junk mail is ever deleted.

CREATE TRIGGER raw_update BEFORE UPDATE ON raw BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER raw_delete BEFORE DELETE ON raw
WHEN NOT (SELECT junk FROM receipt WHERE id = old.receipt)
BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER receipt_update BEFORE UPDATE OF id, received ON receipt
BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER receipt_delete BEFORE DELETE ON receipt WHEN NOT old.junk
BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER input_update BEFORE UPDATE ON input BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER input_delete BEFORE DELETE ON input BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER ruling_update BEFORE UPDATE ON ruling BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER ruling_delete BEFORE DELETE ON ruling BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER withdrawal_update BEFORE UPDATE ON withdrawal
BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER withdrawal_delete BEFORE DELETE ON withdrawal
BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER draft_update BEFORE UPDATE ON draft BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER draft_delete BEFORE DELETE ON draft BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER view_update BEFORE UPDATE ON view BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER view_delete BEFORE DELETE ON view BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER scenario_update BEFORE UPDATE ON scenario BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER scenario_delete BEFORE DELETE ON scenario BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER log_update BEFORE UPDATE ON log BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER log_delete BEFORE DELETE ON log BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER turn_delete BEFORE DELETE ON turn BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER publication_delete BEFORE DELETE ON publication
BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER hold_delete BEFORE DELETE ON hold BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER message_delete BEFORE DELETE ON message BEGIN SELECT raise(ABORT, 'append-only'); END;
CREATE TRIGGER outbox_delete BEFORE DELETE ON outbox BEGIN SELECT raise(ABORT, 'append-only'); END;
