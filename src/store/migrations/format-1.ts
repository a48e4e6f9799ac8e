export const FORMAT_1 = `
  CREATE TABLE tasks (id TEXT PRIMARY KEY, live INTEGER NOT NULL, time INTEGER NOT NULL, summary TEXT NOT NULL);
  CREATE TABLE playbooks (
    task TEXT, origin TEXT, time INTEGER NOT NULL, shape TEXT NOT NULL, intent TEXT NOT NULL, paths TEXT NOT NULL,
    data TEXT NOT NULL, PRIMARY KEY (task, origin));
  CREATE INDEX playbooks_by_shape ON playbooks (shape);
  CREATE INDEX playbooks_by_task ON playbooks (task, origin, time);
  CREATE INDEX playbooks_by_time ON playbooks (time, task, origin DESC, shape, intent, paths);
  CREATE TABLE shapes (id TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE likenesses (a TEXT, b TEXT, PRIMARY KEY (a, b)) WITHOUT ROWID;
  CREATE TABLE anchors (kind TEXT, name TEXT, task TEXT, PRIMARY KEY (kind, name, task)) WITHOUT ROWID;
  CREATE INDEX anchors_by_task ON anchors (task);
  CREATE TABLE repairs (
    id TEXT, proof TEXT, origin TEXT, task TEXT NOT NULL, cue TEXT NOT NULL, place TEXT, time INTEGER NOT NULL,
    weight REAL NOT NULL, data TEXT NOT NULL, PRIMARY KEY (id, proof, origin));
  CREATE INDEX repairs_by_cue ON repairs (cue, place, time, id);
  CREATE INDEX repairs_by_origin ON repairs (id, origin, weight);
  CREATE INDEX repairs_by_time ON repairs (id, time DESC, proof, origin);
  CREATE INDEX repairs_by_task ON repairs (task);
  CREATE TABLE facts (
    id TEXT, task TEXT, origin TEXT, session TEXT NOT NULL, time INTEGER NOT NULL, works INTEGER NOT NULL,
    targeted INTEGER NOT NULL, data TEXT NOT NULL, PRIMARY KEY (id, task, origin));
  CREATE INDEX facts_by_task ON facts (task);
  CREATE INDEX facts_by_session ON facts (id, works, session, targeted, origin);
  CREATE INDEX facts_by_time ON facts (id, time DESC, works DESC, task);
  CREATE TABLE pins (id TEXT, origin TEXT, data TEXT NOT NULL, PRIMARY KEY (id, origin));
  CREATE TABLE choices (kind TEXT, id TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID;
  CREATE TABLE shared (name TEXT PRIMARY KEY, size INTEGER NOT NULL, item TEXT NOT NULL, task TEXT NOT NULL);
  CREATE TABLE probes (
    task TEXT PRIMARY KEY, status TEXT NOT NULL, failing_since TEXT, streak INTEGER NOT NULL);
  CREATE TABLE outlines (content TEXT PRIMARY KEY, data TEXT NOT NULL);
  CREATE TABLE hints (
    id TEXT PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
  CREATE TABLE outcomes (hint TEXT, memory TEXT, time INTEGER NOT NULL, outcome TEXT NOT NULL, PRIMARY KEY (hint, memory));
  CREATE INDEX outcomes_by_memory ON outcomes (memory, time);
  CREATE TABLE red_tests (test TEXT PRIMARY KEY, time INTEGER NOT NULL, data TEXT NOT NULL);
  CREATE TABLE episodes (
    id TEXT PRIMARY KEY, task TEXT NOT NULL, time INTEGER NOT NULL, size INTEGER NOT NULL, data TEXT NOT NULL);
`
