"""Common given names. A name that is in no list has no gender until the text shows one."""

FEMALE_NAMES = frozenset(
    """
    abby abigail ada adaeze addie adela adelaide adele aditi adriana agatha agnes aiko aileen
    aisha aisling akiko alba alejandra alexa alexandra alice alicia alina alison allison alma
    althea alyssa amalia amanda amara amber amelia amina amira amy ana ananya anastasia angela
    angelica angie anika anita anjali ann anna annabel anne annette annie antonia anya aoife
    arabella aria ariana asha astrid audrey augusta aurora ava ayesha barbara bea beatrice
    beatriz becca becky belinda bella belle bernadette bernice bertha beryl bess bessie beth
    bethany betsy betty beverly bianca blanche bonnie brenda bridget britney brittany bronwyn
    brooke caitlin camila camille candace cara carla carlotta carly carmen carol carolina
    caroline carolyn carrie cassandra cassie catalina caterina catherine cathy cecile cecilia
    cecily celeste celia chantal charlotte cheryl chiara chimamanda chioma chloe christina
    christine ciara cindy claire clara clare clarissa claudia clementine cleo colette colleen
    connie constance cora cordelia corinne cornelia cristina cynthia dahlia daisy daniela
    danielle daphne dawn debbie deborah debra deepa deirdre delia delilah della denise diana
    diane dina dinah divya dolly dolores donna dora doreen doris dorothea dorothy edie edith
    edna effie eileen ekaterina elaine eleanor elena eleni elif elinor elisa elise eliza
    elizabeth ella ellen ellie eloise elsa elsie elspeth emi emilia emily emma enid erica erika
    erin esme esperanza estella estelle esther ethel eugenia eunice eva eve evelyn evie faith
    fanny farah farida fatima fatma fay faye felicity fern fiona flora florence frances
    francesca freda freya frida gabriela gabrielle gail gemma genevieve georgia georgiana
    georgina geraldine gertrude gillian gina ginny giulia gladys glenda gloria grace greta
    gretchen gudrun gwen gwendolyn hailey hana hanna hannah harriet hattie hazel heather heidi
    helen helena helga henrietta hermione hester hetty hilda holly ida ilse imani imogen ines
    inez inga ingrid irene irina iris irma isabel isabella isabelle isla isobel ivy jacqueline
    jade jane janet janice janine jasmine jeanette jeanne jemima jen jenna jennie jennifer jenny
    jessica jill jo-ann joan joanna joanne jocelyn josephine josie joy joyce juanita judith judy
    julia juliana julie juliet juliette june justine kaitlyn kara karen karin katarina kate
    katharine katherine kathleen kathryn kathy katie katrina katya kavita kayla keiko keisha
    kendra khadija kimberly kirsten kirsty kitty kristen kristin lakshmi lana lara larissa laura
    laurel lauren lavinia layla leah leila lena leonora letitia lettie lila lilian lillian lily
    lina linda lisa liz liza lizzie lizzy lois lola loretta lorna lorraine lottie louisa louise
    lucia lucille lucinda lucy luisa lulu luna lydia lynn mabel madeleine madeline madge mae
    maeve magda magdalena maggie maisie mamie mandy mara marcia margaret margarita marge margery
    margo margot maria mariam marian mariana marianne marie marilla marilyn marina marisa
    marisol marjorie marlene marta martha martina mary maryam matilda maud maude maureen mavis
    maxine may maya meera meg megan mei melanie melinda melissa mercedes meredith mia michelle
    mildred millicent millie milly mina minnie mira miranda miriam moira molly mona monica
    monique muriel myra myrtle nadia nadine nancy naomi natalia natalie natasha neha nell nellie
    nelly ngozi niamh nicole nina nisha noelle nora norah norma oksana olga olive olivia opal
    ophelia paige paloma pam pamela patricia patsy patty paula pauline pearl peggy penelope
    penny petra philippa phoebe phyllis pilar pippa polly pooja poppy priscilla priya prudence
    rachel radha ramona rania raquel rebecca regina renata renee rhoda rhonda rita roberta rosa
    rosalie rosalind rosamond rose rosemary rosie roxanne ruby ruth sabine sabrina sadie sakura
    sally salma samantha samira sana sandra saoirse sara sarah scarlett selena selina selma
    serena shannon sharon sheila shirley shreya sibyl sigrid silvia simone sinead siobhan sofia
    sonia sonya sophia sophie stacy stella stephanie sue sunita susan susanna susannah susie
    suzanne svetlana sybil sylvia sylvie tabitha tamara tammy tanya tara tatiana teresa tess
    tessa thea thelma theodora theresa tiffany tilly tina trudy una ursula valentina valeria
    valerie vanessa vera veronica vicky victoria viola violet virginia vivian vivienne wanda
    wendy whitney willa wilma winifred winnie ximena yasmin yoko yolanda yumi yvette yvonne
    zahra zainab zara zelda zeynep zoe zofia zora
    """.split()
)

MALE_NAMES = frozenset(
    """
    aaron abdul abdullah abe abel abraham adam adrian ahmad ahmed aidan akira alan albert
    alberto alec alejandro alexander alexei alf alfie alfonso alfred algernon ali alistair allan
    allen alvin ambrose amir amit amos anders andre andreas andrei andres andrew andy angelo
    angus anil anthony anton antonio archibald archie arjun arnold arthur arturo arun asher
    augustus austin axel barney barry bart bartholomew basil ben benedict benjamin benny bernard
    bert bertie bertram bilal bill billy bjorn bob bobby boris brad bradley brandon brendan
    brent brian bruce bruno bryan byron caleb callum calvin carl carlo carlos cecil cedric cesar
    chad charles chester chidi christian christopher chuck clarence claude clifford clint clive
    clyde colin colm connor conor conrad cornelius craig curtis cyril cyrus damian damien damon
    dan daniel danny dante darius darren dave david dean declan deepak dennis derek desmond dev
    dexter dick diego dimitri dirk dmitri dominic don donald doug douglas duncan dustin dwight
    dylan ed eddie edgar edmund eduardo edward edwin eli elias elijah elliot elliott elmer emeka
    emil emilio emmanuel emmett enrique enzo eric erik ernest ernesto ernie ethan eugene evan
    ezekiel ezra faisal farid felipe felix ferdinand fergus fernando finn floyd francesco
    francis francisco francois frank franklin franz fred freddie freddy frederick friedrich
    fritz gabe gabriel gareth garrett gary gavin geoff geoffrey george gerald gerard gideon
    gilbert giles giovanni giuseppe glenn godfrey gordon graham grant greg gregor gregory
    guillermo gus gustav guy hal hamid hamish hamza hank hans harold harry harvey hassan hector
    heinrich henri henrik henry herbert herman hiram hiro hiroshi homer horace howard hubert
    hugh hugo humphrey hussein ian ibrahim idris ignacio igor imran isaac isaiah ismail ivan
    jack jackson jacob jacques jake jamal james jan-erik jared jason jasper javier jed jeff
    jeffrey jeremiah jeremy jerome jerry jim jimmy joao joaquin joe joel joey johan johann john
    johnny jon jonah jonas jonathan jorge jose josef joseph josh joshua josiah juan julian julio
    julius justin karim karl keith ken kenji kenneth kenny kevin khalid kieran klaus kofi kurt
    kwame kyle lance larry lars laurence lawrence leo leon leonard leonardo leopold leroy lester
    levi lewis liam lionel lloyd lorenzo louis luca lucas lucian luigi luis lukas luke luther
    magnus mahmoud malcolm malik manuel marc marcel marco marcos marcus mario mark martin marvin
    mason mateo matt matteo matthew matthias maurice maximilian maxwell mehmet melvin michael
    mick miguel mike mikhail miles milo milton mitch mitchell mohamed mohammed mortimer moses
    muhammad murray mustafa nate nathan nathaniel ned neil nelson neville niall nicholas nick
    nicolas nigel nikhil nikolai nils noah norman olaf oleg oliver omar oscar oswald otis otto
    owen pablo paolo patrick paul pavel pedro percival percy pete peter phil philip philippe
    phillip pierre pieter piotr quentin rafael rahul raj rajesh ralph ramon randall randolph
    raphael rashid raul ravi raymond reggie reginald reuben rex rhys ricardo richard rick ricky
    rob robert roberto roderick rodney rodrigo roger rohan roland rolf ron ronald ross roy ruben
    rudolph rudy rufus rupert russell ryan salvador samir samuel sanjay santiago saul scott
    seamus sean sebastian sergei sergio seth shane silas simon solomon spencer stan stanley
    stefan stephen steve steven stewart stuart sven takeshi tariq ted teddy terence theo
    theodore thomas tim timothy tobias toby todd tom tomas tommy tony travis trevor tristan troy
    tunde tyler tyrone vernon victor vijay vikram viktor vince vincent virgil vladimir wade
    wallace walt walter warren wayne wendell wesley wilbur wilfred wilhelm will william willie
    winston wolfgang wyatt xavier youssef yusuf zach zachary zack
    """.split()
)

UNISEX_NAMES = frozenset(
    """
    adair addison alex alexis andrea ari ariel ash ashley avery bailey billie blair blake
    cameron carey casey charlie chris cory dakota dale dana darcy devon drew eden ellis emerson
    finley frankie gene hadley harley harper hayden hilary jackie jaime jamie jay jean jess
    jesse jessie jo jody jordan jude jules jun kai kelly kendall kerry kim kiran kit lee leigh
    leslie lin lindsay logan lou madison marion max mel micah min morgan nat nicky nico noel
    noor parker pat peyton quinn ray reese remy ren riley robin ronnie rory rowan sage sam sammy
    sandy sasha shay shelby sidney skyler sol stevie sydney taylor terry toni tracy val wei wren
    yuki yuri
    """.split()
)
