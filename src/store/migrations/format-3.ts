/** The records' own `upgrades` turn repairs and known failures into attempts. This adds what no one record shows. */
export const FORMAT_3 = `
  -- That a failure was gone was a record without words. It takes them, and with them their task, from a sighting.
  UPDATE known_failures SET data = json_patch(words, json_object(
      'state', 'passed', 'time', data -> 'time', 'since', data -> 'time'))
    FROM (SELECT data ->> 'id' AS failure, data AS words, min(data ->> 'time') FROM known_failures
      WHERE data ->> 'state' = 'failing' GROUP BY failure)
    WHERE data ->> 'state' = 'passed' AND data ->> 'id' = failure;
  -- What its own task had changed may have been a failure's cause.
  UPDATE known_failures SET data = json_set(data, '$.changed', json(paths))
    FROM (SELECT data ->> 'id' AS owner, json_group_array(value ->> 'path') AS paths
      FROM summaries, json_each(data, '$.files') GROUP BY owner)
    WHERE data ->> 'taskId' = owner;
  INSERT INTO choices SELECT 'setting', 'older-until', max(time) FROM tasks HAVING count(*) > 0;
  -- Nothing is left of a forgotten memory but its id, and the sign that some task's records changed.
  INSERT OR IGNORE INTO choices SELECT 'older-id', task, '' FROM changes WHERE name IN ('repairs', 'known_failures')
    AND EXISTS (SELECT 1 FROM choices WHERE kind = 'forgotten' AND id NOT IN (SELECT task FROM changes));
  -- A record that gains fields from its log is no news to the team.
  DELETE FROM choices WHERE kind = 'published-from';
  DROP TABLE IF EXISTS cochange_commits;
  DROP TABLE IF EXISTS cochange_histories;
  DROP TABLE IF EXISTS shape_repairs;
`
