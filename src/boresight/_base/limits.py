"""Every number that sizes work has a limit, and input past it is refused at once."""

FILE_BYTES = 256 * 2**20
ZIP_BYTES = 2 * 2**30  # unpacked, over the entries that are wanted from one zip
BOARD_LINES = 10_000_000
FIGHTER_CHARACTERS = 1_000_000  # in a `.blk` file
FORCE_LIST_CHARACTERS = 16_000_000
FORCE_LIST_UNITS = 2_000  # fighters or not
COORDINATE = 2**24 - 1  # either way from 0; also bounds altitudes and step counts in geometry
HEXES = 4_000_000  # on a board, in a ring or on a line
STRUCTURE_HEXES = 2 * HEXES  # summed over structures, which may overlap
DRAWN_HEXES = 250_000  # those that are not bare, level-0 ground
PICTURE_PIXELS = 16_000  # along either side of a PNG
SIGHT_STEPS = 10**10  # hexes times the longer side, of a board whose visibility is mapped
ENTRY_COST = 1_000  # of one hex in a cost field
SPANS = 64  # in one crossing
BUILDERS = 256  # at hand for one
CROSSING_PLACES = 50_000_000  # hexes times different levels, on a board where one is planned
CROSSING_TRIALS = 16_000_000  # in the search for one. A smaller board is allowed fewer
BATCH = 200_000_000  # answers from one batch call

AIRCRAFT = 512
ROUNDS = 1_000
SAFE_THRUST = 20
VELOCITY = 2 * SAFE_THRUST
EQUIPMENT = 200  # lines on one aircraft
GAMES = 100_000_000  # in one match of a tournament
MATCHES = 1_000  # pairs of bots, times values of a sweep
WORKERS = 1_024
GAME_SECONDS = 86_400  # the longest timeout
USUAL_GAME_SECONDS = 60.0  # the timeout unless another is given
SEARCH_LEGS = 2**24  # in one exhaustive move search

MAGNITUDE = 1e100  # of a length, speed, time or GM
BODIES = 1_000_000  # entities in a scene, parked ones included
PREVIEW_SEGMENTS = 100_000  # also bounds a preview's dashes and ticks
FRAME_SECONDS = 3_600  # in one step of a scene
DRAWN_SHOTS = 200

CARRIED_FILE_BYTES = 2**20  # of a fighter or scene, which the workbench sends with each question
QUESTION_BYTES = 16 * CARRIED_FILE_BYTES
SHELF_BYTES = 128 * 2**20  # of the boards that its server keeps
EDITS = 1_000  # to one board there
WINDOW_HEXES = 8_000  # in one detailed picture
SIGHTED_SIDE = 10_000  # hexes along a board, on which a line to each of them is followed
LISTED_PROBLEMS = 200
SHOWN_ENTITIES = 200
SHOWN_SECONDS = 600  # of one real shot

CRAFT = 4_096  # in one dogfight
FIGHT_SECONDS = 3_600
FIGHT_BYTES = 2**30  # the state of all the fights in one batch
SEED = 2**63 - 1
SEEDS = 1_000_000  # in one call of `fight_many`
METRES = 1e12  # of a length or speed in gunnery
ARENA_METRES = 1e7  # either way from 0, for a start or a waypoint
WAYPOINTS = 1_000  # of one flight
CANNONS = 8  # of each kind on one craft
TURRETS = 64  # on one craft
FIGHT_TURRETS = 3_072
WARHEADS = 100  # of each kind on one craft
REPLAY_SAMPLES = 1_000_000  # craft times frames
