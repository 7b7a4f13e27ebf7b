-- +goose Up
-- The bytes of each extract, a mebibyte to a row, so that every replica can read
-- them. They are written before the map is listed, so there is no foreign key.
CREATE TABLE map_parts (
    map_id  TEXT NOT NULL,
    part    BIGINT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (map_id, part)
);

-- When each outside service may next be called, so that the gap holds across replicas.
CREATE TABLE turns (
    service TEXT PRIMARY KEY,
    next_ms BIGINT NOT NULL
);

-- Deletions whose content the journal still holds.
CREATE INDEX journal_deletions ON journal (athlete_id, at_s) WHERE became = 'null' AND was <> '{}';

-- The activities that set a personal best in their day, so that bests are read from a few.
CREATE TABLE record_setters (
    athlete_id  BIGINT NOT NULL,
    activity_id TEXT NOT NULL,
    PRIMARY KEY (athlete_id, activity_id),
    FOREIGN KEY (athlete_id, activity_id) REFERENCES activities (athlete_id, id) ON DELETE CASCADE
);

-- Totals over a whole history are added up from this alone.
CREATE INDEX activities_totals ON activities (athlete_id, distance_m, timer_s, ascent_m);
CREATE INDEX derived_by_kind ON derived (athlete_id, kind, activity_id);

-- A JSON object whose "gear" is the activity's, or '' for none, so that shoes are added up from an index.
ALTER TABLE activities ADD COLUMN gear TEXT NOT NULL DEFAULT '';
UPDATE activities SET gear = body WHERE body LIKE '%"gear":[%';
CREATE INDEX activities_without_gear ON activities (athlete_id, sport, date, distance_m, gear) WHERE gear = '';
CREATE INDEX activities_with_gear ON activities (athlete_id, date) WHERE gear <> '';

-- The next look at each athlete fills record_setters.
UPDATE athletes SET derived_version = '';
