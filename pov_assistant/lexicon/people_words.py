"""Titles, and nouns for people. They were compiled for this project."""

FEMALE_TITLES = frozenset(
    """
    aunt auntie aunty baroness countess dame dona duchess empress frau fraulein grandma
    grandmother granny lady ma madam madame mademoiselle mama miss missus mistress mlle mme
    mother mrs ms nana princess queen senora senorita signora signorina sister tia widow
    """.split()
)

MALE_TITLES = frozenset(
    """
    baron brother count don duke earl emperor father friar grandfather grandpa herr king lord
    master mister monsieur mr pa papa pope prince senor sheikh signor sir squire tio uncle
    """.split()
)

OTHER_TITLES = frozenset(
    """
    admiral agent bishop capt captain chancellor chief coach col colonel commander constable
    corporal councillor cousin deacon deputy detective doc doctor dr ensign gen general governor
    imam inspector judge justice lieutenant lt major marshal mayor mx nurse officer pastor
    president principal private prof professor rabbi rev reverend senator sergeant sgt sheriff
    superintendent
    """.split()
)

FEMALE_NOUNS = frozenset(
    """
    abuela actress aunt auntie aunty ballerina barmaid baroness bride bridesmaid chambermaid
    countess cowgirl crone dame damsel daughter dowager duchess empress female fiancee gal girl
    girlfriend goddaughter goddess godmother governess gran granddaughter grandma grandmother
    granny hag handmaid headmistress heiress heroine hostess housemaid housewife lady landlady
    lass laundress ma madam maid maiden mam mama mamma matron midwife mistress mom momma mommy
    mother mum mummy nana nanny niece nun priestess princess queen salesgirl schoolgirl
    schoolmistress seamstress sister sorceress spinster stepdaughter stepmom stepmother
    stepsister stewardess waitress wench widow wife witch woman
    """.split()
)

MALE_NOUNS = frozenset(
    """
    abbot abuelo bachelor baron bellboy bloke boy boyfriend bridegroom brother busboy butler
    chap cowboy curate dad daddy dude duke earl emperor father fellow fiance friar gent
    gentleman godfather godson grandad granddad grandfather grandpa grandson groom guy
    headmaster husband king knight lad landlord lord male man master monk nephew pa papa parson
    priest prince schoolboy schoolmaster son squire stepbrother stepdad stepfather stepson uncle
    valet waiter widower
    """.split()
)

OTHER_NOUNS = frozenset(
    """
    accomplice accountant actor addict administrator admiral admirer adult adventurer adversary
    adviser advisor agent aide alien ally ambassador analyst ancestor announcer applicant
    apprentice archer architect assailant assassin assistant associate astronaut astronomer
    athlete attacker attendant attorney auctioneer author baby babysitter bailiff baker bandit
    banker barber bard barista barkeeper barrister bartender beggar benefactor bishop blacksmith
    blonde boarder bodyguard bookkeeper bookseller boss bouncer boxer broker brunette buddy
    builder bully burglar butcher buyer bystander cabbie cabby cadet caller candidate captain
    captive captor caregiver carer caretaker carpenter cashier chairperson champion chancellor
    chaplain chauffeur chef chief child citizen civilian classmate cleaner clerk client clown
    co-worker coach colleague collector colonel comedian commander commissioner commodore
    commuter companion composer comrade concierge conductor constable consultant contractor
    convict cook cop coroner corporal correspondent councillor counsellor counselor courier
    courtier cousin coward coworker creature criminal critic customer dancer deacon dealer dean
    defendant deputy designer detective developer diplomat director dispatcher diver doctor
    dressmaker driver drummer drunk drunkard dwarf editor elder elf employee employer enemy
    engineer ex examiner executive expert explorer farmer fighter financier firefighter flatmate
    foe follower fool foreigner foreman founder friend fugitive gambler gangster gaoler gardener
    general ghost governor graduate grandchild grandparent grocer guard guardian guest guide
    gunner hairdresser healer heir helper herald hermit hero hiker historian host hostage
    housekeeper housemate hunter idiot immigrant individual infant informant inhabitant inmate
    innkeeper inspector instructor intern interpreter interviewer intruder invalid investigator
    jailer janitor jeweler jeweller jockey jogger judge juror keeper kid kidnapper killer
    laborer labourer lawyer leader lecturer librarian lieutenant lifeguard listener lodger
    lookout lover lunatic mage magistrate major manager manservant mariner marshal mate mayor
    mechanic medic member mentor mercenary merchant messenger miller miner minister missionary
    murderer narrator navigator neighbor neighbour newcomer newlywed novice nurse observer
    occupant offender officer official onlooker operator opponent organiser organizer orphan
    outlaw owner painter pal paramedic parent participant partner passenger passerby pastor
    patient patron peasant peddler pedestrian performer person personage philosopher
    photographer pilgrim pilot pirate player playmate plumber poet porter postmaster preacher
    predecessor prefect president principal prisoner producer professor programmer prophet
    proprietor prosecutor prospector prostitute protege publisher pupil pursuer rabbi rancher
    ranger rascal reader realtor rebel receptionist recruit rector redhead referee refugee
    relative reporter representative rescuer researcher resident rider rival robber rogue
    roommate runner sailor salesperson savage scholar schoolteacher scoundrel scout scribe
    sculptor secretary seller senator sentinel sentry sergeant servant settler shepherd sheriff
    shopkeeper shopper sibling singer skipper slave smith smuggler sniper soldier solicitor
    somebody someone sophomore sorcerer speaker spectator spokesperson spouse spy steward
    storekeeper stranger student successor suitor superintendent supervisor surgeon survivor
    suspect sweetheart tailor teacher teammate teen teenager teller tenant thief thug toddler
    tourist trader tradesperson trainee trainer traitor tramp translator traveler traveller
    trooper trucker tutor twin undertaker usher vampire vendor vet veteran veterinarian vicar
    victim villager villain visitor volunteer waggoner wagoner wanderer warden warder warrior
    watcher weaver winner witness wizard worker wretch writer youngster
    """.split()
)

GROUP_NOUNS = frozenset(
    """
    audience children couple crew crowd family folk folks gang jury men mob others parents
    people police staff team thieves tribe troops wives women
    """.split()
)

NOT_PEOPLE = frozenset(
    """
    abdomen acumen amen article assist bitumen blacklist book caiman card checklist cist clock
    email eye face fist forecast gist grist headline heart heist hoist joist label law letter
    list look lumen message mind mist newspaper note omen ottoman paper part phone playlist
    radio ramen regimen report rule screen semen sign snowman specimen stamen story talisman
    text tryst twist voice waist waitlist walkman watch website wishlist wrist
    """.split()
)
"""They end like a word for a person, or can say things without being one."""

SOLE_RELATIVES = frozenset(
    """
    boss boyfriend dad father fiance fiancee girlfriend husband mom mother mum stepfather
    stepmother wife
    """.split()
)
"""After "my", each means one person throughout a scene."""
