/** Each old table, as the rows that its record type takes over. */
const RECORDS = {
  summaries: "SELECT summary AS data, '' AS origin FROM tasks",
  playbooks: 'SELECT data, origin FROM playbooks',
  repairs: 'SELECT data, origin FROM repairs',
  // A fact is held against the checks that its task's summary kept word for word.
  facts: `SELECT json_set(data, '$.checks', json((
    SELECT json_group_array(step.value ->> 'text') FROM tasks, json_each(tasks.summary, '$.steps') step
    WHERE tasks.id = facts.task AND step.value ->> 'role' = 'verify'))) AS data, origin FROM facts`,
  pins: 'SELECT data, origin FROM pins',
  known_failures: "SELECT data, '' AS origin FROM red_tests",
  compacted_steps: "SELECT json_set(data, '$.time', time) AS data, '' AS origin FROM episodes",
}

/** From here on each record type lays out its own table, so a new one needs no migration. */
export const FORMAT_2 = `
  CREATE TABLE layouts (name TEXT PRIMARY KEY, version INTEGER NOT NULL, layout TEXT NOT NULL) WITHOUT ROWID;
  ${Object.entries(RECORDS)
    .map(
      ([table, rows]) => `CREATE TABLE moving AS ${rows}; DROP TABLE IF EXISTS ${table};
        ALTER TABLE moving RENAME TO ${table}; INSERT INTO layouts VALUES ('${table}', 1, '');`,
    )
    .join('\n')}
  INSERT INTO choices SELECT 'setting', 'forgot-until', (SELECT coalesce(max(time), 0) FROM tasks)
    WHERE EXISTS (SELECT 1 FROM choices WHERE kind = 'forgotten');
  CREATE TABLE caches (name TEXT PRIMARY KEY, data TEXT NOT NULL);
  DROP TABLE red_tests;
  DROP TABLE episodes;
  DROP TABLE shapes;
  DROP TABLE likenesses;
  DELETE FROM anchors WHERE kind = 'shape';
  ALTER TABLE tasks DROP COLUMN summary;
  ALTER TABLE tasks ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE hints ADD COLUMN session TEXT NOT NULL DEFAULT '';
  UPDATE hints SET session = data ->> 'sessionId';
  CREATE INDEX hints_by_session ON hints (session, time);
  CREATE INDEX hints_by_time ON hints (time, id);
  CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, task TEXT, UNIQUE (name, task));
  INSERT INTO changes (name, task) VALUES ('database', hex(randomblob(8)));
  CREATE TRIGGER hints_new AFTER INSERT ON hints BEGIN
    INSERT OR REPLACE INTO changes (name, task) VALUES ('hints', ''); END;
  CREATE TRIGGER probes_new BEFORE INSERT ON probes
    WHEN (new.status, new.streak) IS NOT (
      SELECT coalesce(max(status), 'L0'), coalesce(max(streak), 0) FROM probes WHERE task = new.task)
    BEGIN INSERT OR REPLACE INTO changes (name, task) VALUES ('probes', new.task); END;
`
