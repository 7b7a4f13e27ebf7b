-- +goose Up
-- What the InfluxDB mirror holds: an activity by its id, or a day by its date.
-- An item is pending while its stamp differs from that of the data.
CREATE TABLE mirrored (
    athlete_id BIGINT NOT NULL REFERENCES athletes (id) ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    id         TEXT NOT NULL,
    stamp      TEXT NOT NULL,
    PRIMARY KEY (athlete_id, kind, id)
);
