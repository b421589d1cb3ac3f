PRAGMA user_version = 1;

CREATE TABLE processes (id INTEGER PRIMARY KEY, host TEXT, pid INTEGER, rank INTEGER, program TEXT);
CREATE TABLE sites (
  id INTEGER PRIMARY KEY, process INTEGER REFERENCES processes, activity TEXT, name TEXT, label TEXT,
  variant TEXT, options TEXT, api TEXT, device TEXT, queue INTEGER, tile INTEGER,
  global TEXT, local TEXT, simd INTEGER, direction TEXT, build TEXT, caller TEXT);
CREATE TABLE commands (
  site INTEGER REFERENCES sites, thread INTEGER, queued_ns INTEGER, submit_ns INTEGER,
  start_ns INTEGER, end_ns INTEGER, bytes INTEGER, range_name TEXT);
CREATE TABLE ranges (
  process INTEGER REFERENCES processes, thread INTEGER, name TEXT, start_ns INTEGER, end_ns INTEGER);
CREATE TABLE errors (
  process INTEGER REFERENCES processes, call TEXT, status TEXT, kernel TEXT, message TEXT,
  count INTEGER, first_ns INTEGER, is_probe INTEGER);
CREATE TABLE memory (process INTEGER REFERENCES processes, at_ns INTEGER, bytes INTEGER);
CREATE TABLE samples (source TEXT, name TEXT, unit TEXT, at_ns INTEGER, value REAL);

CREATE VIEW launches AS
SELECT name, label, variant, options, device, global, local, simd, caller, range_name,
       process, thread, queue, queued_ns, start_ns, end_ns, end_ns - start_ns AS duration_ns
FROM commands JOIN sites ON site = id WHERE activity = 'kernel' AND tile IS NULL;

CREATE VIEW transfers AS
SELECT name, direction, bytes, device, range_name,
       process, thread, queue, queued_ns, start_ns, end_ns, end_ns - start_ns AS duration_ns
FROM commands JOIN sites ON site = id WHERE activity = 'transfer' AND tile IS NULL;
