BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE choices (
	story_id INTEGER NOT NULL,
	start INTEGER NOT NULL,
	"end" INTEGER NOT NULL,
	record VARCHAR NOT NULL,
	PRIMARY KEY (story_id, start, "end"),
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
INSERT INTO "choices" VALUES(1,39,40,'{"start":39,"end":40,"text":"The doctor"}');
INSERT INTO "choices" VALUES(1,149,158,'{"start":149,"end":158,"text":"Both go in."}');
CREATE TABLE dismissals (
	story_id INTEGER NOT NULL,
	start INTEGER NOT NULL,
	"end" INTEGER NOT NULL,
	record VARCHAR NOT NULL,
	PRIMARY KEY (story_id, start, "end"),
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
INSERT INTO "dismissals" VALUES(1,105,119,'{"start":105,"end":119}');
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
INSERT INTO "drafts" VALUES(1,1,'# Chapter 1

I walk to the *old* gate. I’m late, and Nessa waves. Nessa has my key, and she hides it.

> I am a letter.

# Chapter 2

“Wait,” I say. We go in.
','{"name":"The pasted text","format":"text","text":"","marks":null,"flags":[],"data":"","second_person_flags":[]}','{"text":"","layout":{"blocks":[{"start":0,"end":11,"kind":"heading","scene":0},{"start":13,"end":101,"kind":"prose","scene":0},{"start":103,"end":119,"kind":"quote","scene":0},{"start":121,"end":132,"kind":"heading","scene":1},{"start":134,"end":158,"kind":"prose","scene":1}],"chapters":[{"start":0,"end":121,"title":"Chapter 1"},{"start":121,"end":159,"title":"Chapter 2"}],"marks":[{"start":0,"end":2,"kind":"markup"},{"start":27,"end":28,"kind":"markup"},{"start":28,"end":31,"kind":"italic"},{"start":31,"end":32,"kind":"markup"},{"start":103,"end":105,"kind":"markup"},{"start":121,"end":123,"kind":"markup"}],"quoted":[{"start":134,"end":141,"kind":"speech"}],"flags":[{"start":105,"end":119,"reason":"This block quote was left in its writer’s own words.","title":"A block quote","risk":0.2}]},"mentions":[{"start":13,"end":14,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":0,"block":1,"sentence":0,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[{"start":15,"end":19,"singular":"walks","plural":"walk"}],"character":null,"confidence":0.0,"descriptions":[],"lean":0.25451648235321045},{"start":39,"end":40,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":0,"block":1,"sentence":1,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":{"start":40,"end":42,"meaning":"be"},"verbs":[],"character":null,"confidence":0.0,"descriptions":[],"lean":-0.5788532495498657},{"start":66,"end":71,"referent":"other","form":"name","case":"subject","role":"subject","depth":0,"pronouns":"she","scene":0,"block":1,"sentence":2,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":0,"confidence":1.0,"descriptions":[],"lean":0.0},{"start":76,"end":78,"referent":"narrator","form":"pronoun","case":"determiner","role":"possessor","depth":0,"pronouns":null,"scene":0,"block":1,"sentence":2,"capital":"none","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":null,"confidence":0.0,"descriptions":[],"lean":-0.641716718673706},{"start":88,"end":91,"referent":"other","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":"she","scene":0,"block":1,"sentence":2,"capital":"none","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":0,"confidence":0.9848,"descriptions":[],"lean":0.0},{"start":142,"end":143,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":1,"block":4,"sentence":3,"capital":"none","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":true,"contraction":null,"verbs":[{"start":144,"end":147,"singular":"says","plural":"say"}],"character":null,"confidence":0.0,"descriptions":[],"lean":0.8130117654800415},{"start":149,"end":151,"referent":"group","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":1,"block":4,"sentence":4,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":null,"confidence":0.0,"descriptions":[],"lean":0.0}],"sentences":[13,39,66,134,149],"cast":[{"id":0,"names":["Nessa"],"pronouns":"she"}],"flags":[],"models":["en_core_web_md@3.8.0","distilbert/distilroberta-base@fb53ab880285","cast@d76b1c6f6ece","ranker@2791d33e6a7b"],"is_formatted":false}',X'23204368617074657220310A0A492077616C6B20746F20746865202A6F6C642A20676174652E2049E280996D206C6174652C20616E64204E657373612077617665732E204E6573736120686173206D79206B65792C20616E64207368652068696465732069742E0A0A3E204920616D2061206C65747465722E0A0A23204368617074657220320A0AE2809C576169742CE2809D2049207361792E20576520676F20696E2E0A');
INSERT INTO "drafts" VALUES(1,2,'# Chapter 1

I walk to the *old* gate. I’m late, and Nessa waves. Nessa has my key, and she hides it.

> I am a letter.

# Chapter 2

“Wait,” I say. We go in.

I rest.
','{"name":"The pasted text","format":"text","text":"","marks":null,"flags":[],"data":"","second_person_flags":[]}','{"text":"","layout":{"blocks":[{"start":0,"end":11,"kind":"heading","scene":0},{"start":13,"end":101,"kind":"prose","scene":0},{"start":103,"end":119,"kind":"quote","scene":0},{"start":121,"end":132,"kind":"heading","scene":1},{"start":134,"end":158,"kind":"prose","scene":1},{"start":160,"end":167,"kind":"prose","scene":1}],"chapters":[{"start":0,"end":121,"title":"Chapter 1"},{"start":121,"end":168,"title":"Chapter 2"}],"marks":[{"start":0,"end":2,"kind":"markup"},{"start":27,"end":28,"kind":"markup"},{"start":28,"end":31,"kind":"italic"},{"start":31,"end":32,"kind":"markup"},{"start":103,"end":105,"kind":"markup"},{"start":121,"end":123,"kind":"markup"}],"quoted":[{"start":134,"end":141,"kind":"speech"}],"flags":[{"start":105,"end":119,"reason":"This block quote was left in its writer’s own words.","title":"A block quote","risk":0.2}]},"mentions":[{"start":13,"end":14,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":0,"block":1,"sentence":0,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[{"start":15,"end":19,"singular":"walks","plural":"walk"}],"character":null,"confidence":0.0,"descriptions":[],"lean":0.11520940065383911},{"start":39,"end":40,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":0,"block":1,"sentence":1,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":{"start":40,"end":42,"meaning":"be"},"verbs":[],"character":null,"confidence":0.0,"descriptions":[],"lean":-0.5968781113624573},{"start":66,"end":71,"referent":"other","form":"name","case":"subject","role":"subject","depth":0,"pronouns":"she","scene":0,"block":1,"sentence":2,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":0,"confidence":1.0,"descriptions":[],"lean":0.0},{"start":76,"end":78,"referent":"narrator","form":"pronoun","case":"determiner","role":"possessor","depth":0,"pronouns":null,"scene":0,"block":1,"sentence":2,"capital":"none","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":null,"confidence":0.0,"descriptions":[],"lean":-0.7939332127571106},{"start":88,"end":91,"referent":"other","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":"she","scene":0,"block":1,"sentence":2,"capital":"none","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":0,"confidence":0.9843,"descriptions":[],"lean":0.0},{"start":142,"end":143,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":1,"block":4,"sentence":3,"capital":"none","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":true,"contraction":null,"verbs":[{"start":144,"end":147,"singular":"says","plural":"say"}],"character":null,"confidence":0.0,"descriptions":[],"lean":0.5861712694168091},{"start":149,"end":151,"referent":"group","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":1,"block":4,"sentence":4,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[],"character":null,"confidence":0.0,"descriptions":[],"lean":0.0},{"start":160,"end":161,"referent":"narrator","form":"pronoun","case":"subject","role":"subject","depth":0,"pronouns":null,"scene":1,"block":5,"sentence":5,"capital":"first","coordinated":false,"needs_name":false,"anticipates":false,"speech_tag":false,"contraction":null,"verbs":[{"start":162,"end":166,"singular":"rests","plural":"rest"}],"character":null,"confidence":0.0,"descriptions":[],"lean":1.6612513065338135}],"sentences":[13,39,66,134,149,160],"cast":[{"id":0,"names":["Nessa"],"pronouns":"she"}],"flags":[],"models":["en_core_web_md@3.8.0","distilbert/distilroberta-base@fb53ab880285","cast@d76b1c6f6ece","ranker@2791d33e6a7b"],"is_formatted":false}',X'23204368617074657220310A0A492077616C6B20746F20746865202A6F6C642A20676174652E2049E280996D206C6174652C20616E64204E657373612077617665732E204E6573736120686173206D79206B65792C20616E64207368652068696465732069742E0A0A3E204920616D2061206C65747465722E0A0A23204368617074657220320A0AE2809C576169742CE2809D2049207361792E20576520676F20696E2E0A0A4920726573742E0A');
CREATE TABLE slots (
	story_id INTEGER NOT NULL,
	start INTEGER NOT NULL,
	"end" INTEGER NOT NULL,
	record VARCHAR NOT NULL,
	PRIMARY KEY (story_id, start, "end"),
	FOREIGN KEY(story_id) REFERENCES stories (id) ON DELETE CASCADE
);
INSERT INTO "slots" VALUES(1,13,14,'{"start":13,"end":14,"entity":"Mara Quinn","candidates":[{"text":"Mara Quinn","probability":0.696,"kind":"name","note":""},{"text":"She","probability":0.2,"kind":"pronoun","note":""},{"text":"Mara","probability":0.0347,"kind":"name","note":""},{"text":"Dr. Quinn","probability":0.0347,"kind":"name","note":""},{"text":"Quinn","probability":0.0347,"kind":"name","note":""}],"chosen":"Mara Quinn","pinned":false,"edits":[{"start":13,"end":14,"replacement":"Mara Quinn"},{"start":15,"end":19,"replacement":"walks"}],"doubt":null}');
INSERT INTO "slots" VALUES(1,76,78,'{"start":76,"end":78,"entity":"Mara Quinn","candidates":[{"text":"Mara’s","probability":0.696,"kind":"name","note":""},{"text":"her","probability":0.2,"kind":"pronoun","note":"Could mean Nessa"},{"text":"Dr. Quinn’s","probability":0.0347,"kind":"name","note":""},{"text":"Mara Quinn’s","probability":0.0347,"kind":"name","note":""},{"text":"Quinn’s","probability":0.0347,"kind":"name","note":""}],"chosen":"Mara’s","pinned":false,"edits":[{"start":76,"end":78,"replacement":"Mara’s"}],"doubt":null}');
INSERT INTO "slots" VALUES(1,39,40,'{"start":39,"end":40,"entity":"Mara Quinn","candidates":[{"text":"She","probability":0.985,"kind":"pronoun","note":""},{"text":"Mara","probability":0.0131,"kind":"name","note":""},{"text":"Dr. Quinn","probability":0.0007,"kind":"name","note":""},{"text":"Mara Quinn","probability":0.0007,"kind":"name","note":""},{"text":"Quinn","probability":0.0007,"kind":"name","note":""}],"chosen":"The doctor","pinned":true,"edits":[{"start":39,"end":42,"replacement":"The doctor is"}],"doubt":null}');
INSERT INTO "slots" VALUES(1,142,143,'{"start":142,"end":143,"entity":"Tom","candidates":[{"text":"Tom","probability":0.8,"kind":"name","note":""},{"text":"he","probability":0.2,"kind":"pronoun","note":""}],"chosen":"Tom","pinned":false,"edits":[{"start":142,"end":143,"replacement":"Tom"},{"start":144,"end":147,"replacement":"says"}],"doubt":null}');
INSERT INTO "slots" VALUES(1,160,161,'{"start":160,"end":161,"entity":"Tom","candidates":[{"text":"He","probability":0.6574,"kind":"pronoun","note":""},{"text":"Tom","probability":0.3426,"kind":"name","note":""}],"chosen":"He","pinned":false,"edits":[{"start":160,"end":161,"replacement":"He"},{"start":162,"end":166,"replacement":"rests"}],"doubt":{"start":160,"end":161,"reason":"The narrator has not been named for a while, so the name may read better.","title":"Name or pronoun?","risk":0.3426}}');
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
INSERT INTO "steps" VALUES(1,1,'updating the draft',NULL,NULL,X'7801ED56CB6EDB3010FC1562CF8221C58ED2F8924BAF2D50B4B7223068691D11A6C880A4D0068681FE467FAF5FD2212D3FE258AE935E73A3C89D5DEEEE70562B9AF3C23AA6E98A164EB669513BB908342D32F21C82320F3E1E1BE99C0CD66DD6D1923E4927C5974E1943193D3A6B6C67604BBE616C48ADA4677C7FA78F6ED4DBDDAF61C9CE5BD307D05C25A7E4A459B203CEE01A33848A113ADF491D9D4BEFE54372769F51D5207015E006CEF1DDB2DB9F219BC5ACB5356B9A9A4E6B04D42C7D9839E59734CD4713EC786D4304AFC807E990ECF8362336354D27795C04159E8E13ACA4A9558D7B6D80817F02475F53AE487E2EE74A27583EBAFD30B9C968A9A2C36D616266362545EB6C453D3C9630E6F71C9F17E3F10E1FEB711ABC2FEB4B0F79BEBFC1B087E30E1E26915FE6E2A0FF17A3530FAD6790605B40908851AD85D49ED1815A0DF5E72A23C78F5A56DCA24F1B077F7EFDF6B486D7DA7673ECA5BE6F82A86ACB9A5AF95681463AB1062400CB41B813CC478877E61F3CED5731FF7A47DC5E114E737790F8909DFEE10CD3F69DF8E7880F75E955AD28939AE15D1525EAFADFBA565E5D4F76ED79437BC757E50EFEB6EE16251EE73FF97156D62E7331246BE7D0AF97B5A306BD10B6342A76CD44EA69461525CAF8DCD6B187601E48E010071C66611CBEF4AD61B19DE9A2915E603A8939B3C16ECBB5C06F8190E247A33467C25B11927DCBA2954F025E6A180708E808EF1BE352C771FD1948015C4F8D3B1C6DA7EEF86652AEE3FDAAC60E6AF2FA2FE39CBDFE');
INSERT INTO "steps" VALUES(1,2,'a choice of wording',39,40,X'7801ED54CB4EC33010FC956ACF5195D22268CE5C3920B8A1AADAC69BD6AA63576B47024595F80D7E8F2F61EDA4EA8322CA8513373F76663DBBB36E6141956382A2858AB14E0BC5580528AE32F01482B64B1FAF2D326370DCAD6324DC23E3E0A1D1D642061B76D6355662C1AF480ED068F424FB67B8E3611F37DB4A24B177168A514C60A84CA4C068D7C482B3F28CB9A48A191ADFA089E4E83D2E13D92C83722589CB2034422EFB9A787F276AAA79ED1419286C638C2434843ECC59FB3514F9702227DEB810C12DF8802C62C7D30CC82A2826795C041D5E4F0596689556F2AE0E18E84570F098B48AF8052EB449B07C38BDBDCE60AD23DFAE2E51984B9A609BB5D0A36305A3BC63783E1A4B6D7A7C2CC779F0BEAA5F19F2FCE60286D3061E6AC82FA33868FFC5E8D442E7493CB0AB9F7888A45A151A4FD200A5BF6B8FB8926963B0A45ADAD4117CBCBD7BD80AAB72CD42CE52DBBB24BADC9946695F6B719149A6110F88C9C56FFFC6FF37FEC9F4FD8DF19F5634502E7D7E32BEBDFF0337BFB4FF9E66A07F1882F39F5DFF13ED79BA493A9E96ED27101CFCE0');
INSERT INTO "steps" VALUES(1,3,'accepting',105,119,X'7801ED52314EC4400CFC0A721D9D2E080A52D35250A32832897359DDC67BB277AB287F67361C42FC81CEF68C67BCA3DDE853E66442DD46B3F17A1493F19CA97B6CC825E7A017AFB0B219E764DF7565D21B1B3FBC97A04A0DDD2C692A0A2EF92218700CEC82FE835EED74E7F53B98629E94BAB61A44190F5132D6AB18F614670CB0AA0EC50BC72ACEEE7C39C4FA86C605C663860CC4D1AF62BF185E330F6B9A2452A72546184661CF8305BF52773E3D61E231E5FBF2B8A430FE284FC1D700AB78802022091CF59FCE91F39F7436F2CC867FD29E9F1B129D50B52F7BBFEF5F60BCC840');
INSERT INTO "steps" VALUES(1,4,'a choice of wording',149,158,X'7801E551CD4A0331107E9532E76569A582EE51BC7A10BC49596637B3DDD06C522659B494BEBB5FD25651C417F03699CC7C7F73A44E86A042CD9106E5A914467948D4DC54142525EBB7317F7B56E514F45CE7497A62E5C5F36CBDA78AF61A7C983D66298E82063BCB51F07EA547AD2F739B13264563F0D4AC328193BE8092B2DF8962CF43460BAACC30C7995D06E718795BC03615F52388FB041880E33D897EFDC1CDD04EC188A3C6CFCE81D009C7D4AA8D3B6A96F51A9DE842CACB478A89156657EBFB8AC41B54B7D0253ED9748080B7ECA4676FAC81A2F34A92776CD0CB28872C4D43C79D75657E552F2BDAD98C730D243B0AC50C9D8AF61005E63FD7919E607C601705C4C6FE294C65EFB8970902AF1819D584B943A3F83D93D8FE9A96B171B288CF95B4601ED745D0FFF4E2DFD2F9F5FC77155D2EFC10D2B8D88685F575B9DD8F244F1F0D71128F');
INSERT INTO "steps" VALUES(1,5,'a change to the cast',NULL,NULL,X'7801D5554D8FDA3010FD2B96CF11E2231B5A2EBDF4D04B576ABBB70AAD4C322C168EBDB28D5A84F8EF7DE304082C0B74D51EF6968F9967CF9B376F36724673E7494E3672EE559D1E2AAFE6514E86990C14A3B64F817F5BE5BD8ACE37CF1C29BF2AAFC4B795B65666F2D93BEB5616B1322C081F94D12A10DE7FCACFBED7C64DB788241F9C9593011F60A84CA0D22BBB248F3C8B6B3CE2283E611556CA30B80A413D25B06926CB050E2E2360008EF79AFCE11FAA993FD6AE22232776650C0E34A4427CF43A2CE5A4DFCBF125181739792343541EC50E72944BB6E2A7113F451DD7A72596CA56BAC2CD9AD448BF91995868EA9FA9993629AFDF2B3E16995C6A464C1571612ED524B7D946B6B90D53A0AE9B8A9BB4892DA7E7730FA426F2BB08FD513EDE83309FE7114EFBF706884EF76FCE4E1D748120813D79D01081AAB93281407FA52FB6C7D3B35125D568D30E8349DDF732DFF712341C0707B50E728B2B546E3543762391436ED1DFE516D0E7DFE8E04752FD492F8BE11D2E734B3BB9192F65341ADE22A34B521814073DBD510AB741BC26854BD95D29B4FC5D53C271838E9BCB105D2170E9CD5017A0F138D65380C63A4A784D031EEEC176251F1624762E28162A080CB49811597CADA9123052A1C4AF85369489E0444CF135895AAD05502A0447B8560F6D86BD1836B87B640AE4B593FE09BF763E351AE7C596EF572E9C2E77DE57E9506B98A149DEB785CDCE01F98EFCFB40F3300D185B6EF1816DFFC57E7970753311BBC572B257A62D3D9D6DB0911A8098616E095324EF096C89EF54556B80A53709525BC21192D615F3FC1FD74853C9F9FDB1AFB26BA020E4EAF238E73787593FB33B1A2D35C6DB9E7A6DDA8ED7E2F104314477DAF27F6FBB9778FBC25BEDD46EEFC637DAED59D647F905BBEDB2D79C7D8DBC4B5605842E77EFDBA940DB55A7DAFE01C17E545B');
INSERT INTO "steps" VALUES(1,6,'keeping the original',160,161,X'7801ED54C18ED33010FD156BCE51B55B4A41BD70E100075602ED0D55D5349E6CAC3A76653B822ACABFF3ECA4A5DD15882BD2DE1C7BDECC9B376F32D05E1A1F8436033581BB72D0819B449B6545515232EE29E667C72170F2613AE748FAC281D5D7DE3847151D8377BE7788A5D80A2ED81A8E82EFEFF4312CE6B8ED884809D13BDADCE70256EA929402BB8304E01C68EC502A57E863CF3627E718F9A9241B28260EE077BF4402711AA7F5FB0C7BC1EFD177B7C49EF1DA8EE3B6A2BA451B750229501DC820E1DDC4A2707F109456DF44EB1392952F02EA59BB39512761A2989342D466D7792D9636AEB776ACC80AC7B40B261E5061B1C24DB43E4D55CF3DAD517AEEA974974C3A4187A9939A9D361ACA4C98243F21037DCA6283CE9EF7C696F0BBC5FAEDBB55450793D539534594F345551AAB8166F445A36BF89BD5727D81E7795C637377AD8F8209CEB5610041A1866D14D0D7E6AF4D05395AAEA51337B3CF6C2EFDC37573FF60701B1A242271565AFB7E0FF015EC46B600A1B3C1E8B11575F6856A392A08A0F6220EB79D6805EB2B563F5A63A552D1AB54E23B511D9F14B2680427386381FE31099B2DF900A4026E36C0073C9D479A659B2DE54D5DA694C99AD81978C8E6A965FF63BB60F4D78D7BDDB8DF0BFBCF1BF7197E3BCE0B97427FB56FFFD55EFC6975A7BF52F961BE5C9DF117400729CC');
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
INSERT INTO "stories" VALUES(1,'The Gate',1.79819153131667327878e+09,8,5,2,'{"draft":2,"settings":{"narrator":{"name":"Mara Quinn","pronouns":"she","aliases":["Dr. Quinn"]},"person":1,"selector":"ranker","name_rate":"usual","passages":[{"start":121,"end":168,"narrator":{"name":"Tom","pronouns":"he","aliases":[]}}],"characters":[{"id":0,"names":["Nessa Reddy","Nessa"],"pronouns":"she"}],"merges":[],"coref_model":null},"least_risk":0.4}','{"narrators":["Mara Quinn","Tom"],"words":38,"doubts":1,"open_doubts":0}','{"section": 1, "chapter": 2, "selected": null, "top": 0, "order": "risk", "view": "sides"}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('stories',1);
COMMIT;
