-- +goose Up
-- Conversations with the built-in coach. The highest position is the latest.
CREATE TABLE conversations (
    athlete_id BIGINT NOT NULL REFERENCES athletes (id) ON DELETE CASCADE,
    id         TEXT NOT NULL,
    position   BIGINT NOT NULL,
    date       TEXT NOT NULL,
    title      TEXT NOT NULL,
    ended      BOOLEAN NOT NULL,
    PRIMARY KEY (athlete_id, id)
);

-- A question or a step of the flow, with its answer and the writes that it proposes.
CREATE TABLE conversation_turns (
    athlete_id      BIGINT NOT NULL REFERENCES athletes (id) ON DELETE CASCADE,
    conversation_id TEXT NOT NULL,
    number          BIGINT NOT NULL,
    body            TEXT NOT NULL,
    PRIMARY KEY (athlete_id, conversation_id, number),
    FOREIGN KEY (athlete_id, conversation_id) REFERENCES conversations (athlete_id, id) ON DELETE CASCADE
);

-- Tokens by month, such as 2026-06. The checks keep an imported row from lifting the cap.
CREATE TABLE token_usage (
    athlete_id    BIGINT NOT NULL REFERENCES athletes (id) ON DELETE CASCADE,
    month         TEXT NOT NULL,
    input_tokens  BIGINT NOT NULL CHECK (input_tokens BETWEEN 0 AND 1000000000000000),
    cached_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL CHECK (output_tokens BETWEEN 0 AND 1000000000000000),
    PRIMARY KEY (athlete_id, month)
);

-- The model that an athlete chose, encrypted with its address and key.
CREATE TABLE coach_models (
    athlete_id BIGINT PRIMARY KEY REFERENCES athletes (id) ON DELETE CASCADE,
    secret     BYTEA NOT NULL
);
