-- How many scoring delves a member had spent when they asked to be forgotten, until that season
-- ends. Without it, being forgotten would be a way to play a bad delve again.
CREATE TABLE delve_spent (
    dungeon BIGINT NOT NULL REFERENCES dungeon (id) ON DELETE CASCADE,
    season BIGINT NOT NULL,
    member BIGINT NOT NULL, -- a hash of their id
    delves BIGINT NOT NULL,
    PRIMARY KEY (dungeon, season, member)
);
