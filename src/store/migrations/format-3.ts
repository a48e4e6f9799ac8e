/** The records' own `upgrades` turn repairs and known failures into attempts. */
export const FORMAT_3 = `
  INSERT OR REPLACE INTO choices SELECT 'setting', 'has-older-ids', '' WHERE EXISTS (SELECT 1 FROM tasks);
  INSERT OR REPLACE INTO choices SELECT 'setting', 'forgot-until', (SELECT coalesce(max(time), 0) FROM tasks)
    WHERE EXISTS (SELECT 1 FROM choices WHERE kind = 'forgotten');
  DROP TABLE IF EXISTS cochange_commits;
  DROP TABLE IF EXISTS cochange_histories;
`
