-- A history as revision 0002 wrote it. Every later release must open it, so never edit it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE choices (
	story_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	record VARCHAR NOT NULL, 
	PRIMARY KEY (story_id, start, "end"), 
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE TABLE dismissals (
	story_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	record VARCHAR NOT NULL, 
	PRIMARY KEY (story_id, start, "end"), 
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE TABLE drafts (
	story_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	manuscript VARCHAR NOT NULL, 
	reading VARCHAR NOT NULL, 
	file BLOB NOT NULL, 
	PRIMARY KEY (story_id, number), 
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE TABLE lab_aliases (
	project_id INTEGER NOT NULL, 
	spelling VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	PRIMARY KEY (project_id, spelling), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_aliases" VALUES(1,'lee','ann lee');
CREATE TABLE lab_bodies (
	project_id INTEGER NOT NULL, 
	text INTEGER NOT NULL, 
	words INTEGER NOT NULL, 
	outline VARCHAR NOT NULL, 
	content VARCHAR NOT NULL, 
	PRIMARY KEY (project_id, text), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_bodies" VALUES(1,3,16,'{"paragraphs":[[0,5,"heading"],[7,40,"prose"],[42,47,"heading"],[49,68,"prose"]],"pages":[[0,"One"],[42,"Two"]],"styles":[[0,2,"markup"],[22,23,"markup"],[23,27,"italic"],[27,28,"markup"],[42,44,"markup"]],"tokenized":false}','# One

🦊 Ann Lee left *Vell*. Rain fell.

# Two

Lee met Bo at Vell.');
INSERT INTO "lab_bodies" VALUES(1,7,2,'{"paragraphs":[[0,8,"example"]],"pages":[[0,"The whole text"]],"styles":[],"tokenized":true}','Cy slept');
CREATE TABLE lab_complete (
	project_id INTEGER NOT NULL, 
	text INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	PRIMARY KEY (project_id, text, start, "end"), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_complete" VALUES(1,3,30,40);
INSERT INTO "lab_complete" VALUES(1,7,0,8);
CREATE TABLE lab_findings (
	project_id INTEGER NOT NULL, 
	text INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	findings VARCHAR NOT NULL, 
	PRIMARY KEY (project_id, text, start, "end"), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_findings" VALUES(1,3,49,68,'{"lesson":"","suggestions":[{"text":3,"start":49,"end":52,"types":[[1,0.95],[2,0.02]],"nearest":[3,49,52]}]}');
CREATE TABLE lab_labels (
	project_id INTEGER NOT NULL, 
	text INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	type INTEGER, 
	origin VARCHAR NOT NULL, 
	serial INTEGER NOT NULL, 
	PRIMARY KEY (project_id, text, start, "end"), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_labels" VALUES(1,3,9,16,1,'selected',4);
INSERT INTO "lab_labels" VALUES(1,3,23,27,2,'kept',5);
INSERT INTO "lab_labels" VALUES(1,3,63,67,2,'applied',5);
INSERT INTO "lab_labels" VALUES(1,3,30,34,NULL,'corrected',6);
INSERT INTO "lab_labels" VALUES(1,7,0,2,1,'imported',8);
CREATE TABLE lab_projects (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	updated FLOAT NOT NULL, 
	version INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	serial INTEGER NOT NULL, 
	place VARCHAR NOT NULL
);
INSERT INTO "lab_projects" VALUES(1,'A project',1798190000.0,10,7,9,'{"text": 3, "at": 49, "focus": [57, 59], "level": 5, "view": "names"}');
CREATE TABLE lab_steps (
	project_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	change VARCHAR NOT NULL, 
	PRIMARY KEY (project_id, number), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_steps" VALUES(1,1,'changing “person”','{"going":{"types":[{"id":1,"name":"person","description":"","colour":0}],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[{"id":1,"name":"person","description":"a named person","colour":0}],"texts":[],"labels":[],"complete":[],"aliases":[]},"at":null}');
INSERT INTO "lab_steps" VALUES(1,2,'labelling “Ann Lee”','{"going":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[],"texts":[],"labels":[{"text":3,"start":9,"end":16,"type":1,"origin":"selected","serial":4}],"complete":[],"aliases":[]},"at":[3,9,16]}');
INSERT INTO "lab_steps" VALUES(1,3,'labelling every “Vell”','{"going":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[],"texts":[],"labels":[{"text":3,"start":23,"end":27,"type":2,"origin":"kept","serial":5},{"text":3,"start":63,"end":67,"type":2,"origin":"applied","serial":5}],"complete":[],"aliases":[]},"at":[3,23,27]}');
INSERT INTO "lab_steps" VALUES(1,4,'rejecting “Rain”','{"going":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[],"texts":[],"labels":[{"text":3,"start":30,"end":34,"type":null,"origin":"corrected","serial":6}],"complete":[],"aliases":[]},"at":[3,30,34]}');
INSERT INTO "lab_steps" VALUES(1,5,'marking a sentence complete','{"going":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[],"texts":[],"labels":[],"complete":[{"text":3,"start":30,"end":40}],"aliases":[]},"at":[3,30,40]}');
INSERT INTO "lab_steps" VALUES(1,6,'merging names','{"going":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[{"spelling":"lee","name":"ann lee"}]},"at":null}');
INSERT INTO "lab_steps" VALUES(1,7,'importing labels','{"going":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"coming":{"types":[],"texts":[{"id":7,"title":"labels","is_manuscript":false,"story":null}],"labels":[{"text":7,"start":0,"end":2,"type":1,"origin":"imported","serial":8}],"complete":[{"text":7,"start":0,"end":8}],"aliases":[]},"at":null}');
INSERT INTO "lab_steps" VALUES(1,8,'removing a text','{"going":{"types":[],"texts":[{"id":7,"title":"labels","is_manuscript":false,"story":null}],"labels":[{"text":7,"start":0,"end":2,"type":1,"origin":"imported","serial":8}],"complete":[{"text":7,"start":0,"end":8}],"aliases":[]},"coming":{"types":[],"texts":[],"labels":[],"complete":[],"aliases":[]},"at":[7,0,0]}');
CREATE TABLE lab_texts (
	project_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	story INTEGER, 
	title VARCHAR NOT NULL, 
	is_manuscript BOOLEAN NOT NULL, 
	PRIMARY KEY (project_id, id), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_texts" VALUES(1,3,NULL,'One',1);
INSERT INTO "lab_texts" VALUES(1,7,NULL,'labels',0);
CREATE TABLE lab_types (
	project_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	colour INTEGER NOT NULL, 
	PRIMARY KEY (project_id, id), 
	FOREIGN KEY(project_id) REFERENCES lab_projects (id) ON DELETE CASCADE
);
INSERT INTO "lab_types" VALUES(1,2,'place','',1);
INSERT INTO "lab_types" VALUES(1,1,'person','a named person',0);
CREATE TABLE slots (
	story_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	"end" INTEGER NOT NULL, 
	record VARCHAR NOT NULL, 
	PRIMARY KEY (story_id, start, "end"), 
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE TABLE steps (
	story_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	label VARCHAR NOT NULL, 
	start INTEGER, 
	"end" INTEGER, 
	change BLOB NOT NULL, 
	PRIMARY KEY (story_id, number), 
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE TABLE stories (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	updated FLOAT NOT NULL, 
	version INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	draft INTEGER NOT NULL, 
	frame VARCHAR NOT NULL, 
	summary VARCHAR NOT NULL, 
	place VARCHAR NOT NULL
);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('lab_projects',1);
COMMIT;
