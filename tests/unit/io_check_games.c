/* Generated games, right and wrong, get no false pass, no false accusation and no wrong diagnosis.
 * GAMES in the environment sets how many are played. */
#include "fleet.h"
#include "logs.h"

enum { LONGEST_LAG_PLAYED = 9 };

/* More ways to be late or to have a dead band, and then bugs that have no name. */
enum {
    LAGS_SEVERAL_ROWS = SLIP_COUNT,
    HAS_A_THRESHOLD,
    UPDATES_ON_A_TIMER,
    FACES_ASKEW,
    IS_STUCK,
    FLIPS_NOW_AND_THEN,
    USES_A_FIXED_HEADING,
    IS_MIRRORED_ASTERN,
    FAULT_COUNT
};

struct sailor {
    int fault;
    double east, north, way, speed, phase, turning;
    double foe_range, foe_phase, foe_rate;
    bool truths[LONGEST_LAG_PLAYED + 1], said; /* the newest first */
    int frames, clearly_wrong;
};

struct play {
    uint64_t seed;
    struct fleet fleet;
    int runs, respawn_every, lag;
    double step, askew, band, wander;
    bool has_time, names_axes, repeats_header, respawn_forgets;
    struct sailor ships[MAX_FLEET];
};

static bool chance(struct play *play, int one_in) {
    return random_below(&play->seed, (size_t)one_in) == 0;
}

static double between(struct play *play, double low, double high) {
    return random_between(&play->seed, low, high);
}

static void spawn(struct play *play, struct sailor *ship) {
    ship->east = between(play, -80, 80);
    ship->north = between(play, -80, 80);
    ship->way = between(play, 0, 6.28);
    ship->phase = between(play, 0, 6.28);
}

static struct play play_numbered(int number) {
    struct play play = {.seed = 77 + 1000003 * (uint64_t)number};
    const int fault = number % (FAULT_COUNT + 2) % FAULT_COUNT;
    play.fleet.engine = (enum engine)random_below(&play.seed, ENGINE_COUNT);
    play.fleet.facing = (enum facing)random_below(&play.seed, FACING_COUNT);
    play.fleet.manner = (unsigned)random_below(&play.seed, 4);
    play.fleet.ships = chance(&play, 2) ? 1 : (int)between(&play, 2, 6);
    play.fleet.frames = (int)exp(between(&play, 1.5, 5.8));
    play.fleet.decimals = (int)between(&play, 2, 6);
    play.runs = chance(&play, 3) ? (int)between(&play, 2, 4) : 1;
    play.respawn_every = chance(&play, 3) ? (int)between(&play, 15, 90) : 0;
    play.lag = (int)between(&play, 2, LONGEST_LAG_PLAYED + 1);
    play.step = exp(between(&play, -3.5, -0.9));
    play.askew = between(&play, 0.2, 1.2);
    play.band = between(&play, 0.02, 0.12);
    play.wander = chance(&play, 8) ? 0.02 : 0.5;
    play.has_time = !chance(&play, 4);
    play.names_axes = !chance(&play, 5);
    play.repeats_header = chance(&play, 2);
    play.respawn_forgets = chance(&play, 2);
    const bool is_one_ships = chance(&play, 2);
    for (int i = 0; i < play.fleet.ships; i++) {
        play.ships[i].fault = is_one_ships && i != number % play.fleet.ships ? SLIP_NONE : fault;
    }
    return play;
}

static double leftward(struct flat h, struct flat d, enum engine engine) {
    const double sine = (h.x * d.other - h.other * d.x) / hypotf(d.x, d.other);
    return engine == UNITY || engine == UNITY_2D ? sine : -sine;
}

static bool answer_of(struct play *play, const struct sailor *ship, struct flat p, float yaw,
                      struct flat t) {
    const enum engine engine = play->fleet.engine;
    const struct flat d = {t.x - p.x, t.other - p.other};
    const struct flat h = in_engine(engine, cos(ship->way), sin(ship->way));
    const double way = play->askew + (ship->fault == FACES_ASKEW ? ship->way : 0);
    struct fleet fleet = play->fleet;
    switch (ship->fault) {
    case LAGS_SEVERAL_ROWS:
        return ship->truths[play->lag];
    case HAS_A_THRESHOLD:
        return leftward(h, d, engine) > play->band;
    case UPDATES_ON_A_TIMER:
        return ship->frames % (2 * play->lag) == 0 ? ship->truths[0] : ship->said;
    case FACES_ASKEW:
    case USES_A_FIXED_HEADING:
        return is_on_left(engine, in_engine(engine, cos(way), sin(way)), d);
    case IS_STUCK:
        return true;
    case FLIPS_NOW_AND_THEN:
        return ship->truths[0] != chance(play, 12);
    case IS_MIRRORED_ASTERN:
        return ship->truths[0] != (h.x * d.x + h.other * d.other < 0);
    default:
        fleet.slip = (enum slip)ship->fault;
        return fleet_answer(&fleet, p, yaw, t, ship->truths[1], ship->said);
    }
}

static void play_row(FILE *log, struct play *play, int index, double time) {
    struct sailor *ship = &play->ships[index];
    const struct fleet *fleet = &play->fleet;
    const enum engine engine = fleet->engine;
    const double scale = engine == UNREAL ? 100 : 1;
    ship->way += play->step * play->wander * (ship->turning + sin(0.3 * time + ship->phase));
    ship->east += play->step * ship->speed * cos(ship->way);
    ship->north += play->step * ship->speed * sin(ship->way);
    const double orbit = ship->foe_phase + ship->foe_rate * time;
    const struct flat p = in_engine(engine, scale * ship->east, scale * ship->north);
    const struct flat t = in_engine(engine, scale * ship->foe_range * cos(orbit),
                                    scale * ship->foe_range * sin(orbit));
    const struct flat h = in_engine(engine, cos(ship->way), sin(ship->way));
    const struct flat d = {t.x - p.x, t.other - p.other};
    const float yaw = yaw_of(engine, h, fleet->manner & 1);
    const bool truth = is_on_left(engine, h, d);
    for (int i = LONGEST_LAG_PLAYED; i >= 0; i--) {
        ship->truths[i] = i > 0 && ship->frames > 0 ? ship->truths[i - 1] : truth;
    }
    ship->said = ship->frames > 0 ? ship->said : truth;
    ship->said = answer_of(play, ship, p, yaw, t);
    ship->frames++;
    ship->clearly_wrong += ship->said != truth && fabs(leftward(h, d, engine)) > 0.06 &&
                           hypotf(d.x, d.other) > 2 * scale;
    fprintf(log, "%.3f,s%d,", time, index);
    log_flat(log, fleet, p, 0);
    log_facing(log, fleet, yaw);
    log_flat(log, fleet, t, 0);
    fprintf(log, "%d\n", ship->said);
}

static void play_run(FILE *log, struct play *play, int run) {
    static const char *const FACINGS[] = {"hx,hy,hz", "yaw", "yaw_rad", "qx,qy,qz,qw"};
    const struct fleet *fleet = &play->fleet;
    if (run == 0 || play->repeats_header) {
        fprintf(log, "# %s: %s\n# units: %s\n%s,ship_id,x,y,z,%s,tx,ty,tz,is_left\n",
                play->names_axes ? "axes" : "engine", FLEET_AXES[fleet->engine],
                fleet->engine == UNREAL ? "cm" : "m", play->has_time ? "time" : "clock",
                FACINGS[facing_of(fleet)]);
    }
    for (int i = 0; i < fleet->ships; i++) {
        struct sailor *ship = &play->ships[i];
        spawn(play, ship);
        ship->frames = 0;
        ship->speed = between(play, 5, 15);
        ship->turning = between(play, -1.2, 1.2);
        ship->foe_range = between(play, 10, 70);
        ship->foe_phase = between(play, 0, 6.28);
        ship->foe_rate = between(play, -0.4, 0.4);
    }
    for (int row = 0; row < fleet->frames * fleet->ships; row++) {
        const int frame = row / fleet->ships;
        struct sailor *ship = &play->ships[row % fleet->ships];
        if (play->respawn_every > 0 && frame > 0 &&
            (frame + row % fleet->ships) % play->respawn_every == 0) {
            spawn(play, ship);
            ship->frames = play->respawn_forgets ? 0 : ship->frames;
        }
        play_row(log, play, row % fleet->ships, frame * play->step);
    }
}

/* A timer is a lag too, though not always of the same number of rows. */
static const char *name_of(int fault) {
    return fault < SLIP_COUNT                                          ? SLIP_NAMES[fault]
           : fault == LAGS_SEVERAL_ROWS || fault == UPDATES_ON_A_TIMER ? "late"
           : fault == HAS_A_THRESHOLD                                  ? "dead_band"
                                                                       : "";
}

struct score_sheet {
    int faults, clearly_wrong, named, both, asked;
};

static void check_play(int number, struct score_sheet *score) {
    struct play play = play_numbered(number);
    FILE *log = new_stream();
    for (int run = 0; run < play.runs; run++) {
        play_run(log, &play, run);
    }
    const struct log_checking checking = try_check(log, (struct log_options){0}, NULL);
    const struct log_report *report = &checking.report;
    if (checking.problem.text[0]) {
        score->asked++;
        if (play.names_axes) {
            print_message("game %d is refused: %s\n", number, checking.problem.text);
            score->faults++;
        }
        return;
    }
    int clearly_wrong = 0;
    /* No ship is faster than 15 m/s. A step of over four times that is a jump. */
    if (report->pacing.fastest > 4 * 15) {
        print_message("game %d sails at %g m/s\n", number, report->pacing.fastest);
        score->faults++;
    }
    for (int i = 0; i < play.fleet.ships; i++) {
        const struct sailor *ship = &play.ships[i];
        const struct unit_tally *unit = &report->units[i];
        const char *name = unit->mistake == MISTAKE_COUNT ? "" : MISTAKE_NAMES[unit->mistake];
        const bool is_accused = ship->fault == SLIP_NONE && unit->wrong_rows > 0;
        const bool names_both =
            report->may_be_dead_band && !strcmp(name_of(ship->fault), "dead_band");
        score->both += names_both && name[0];
        if (is_accused || (name[0] && !names_both && strcmp(name, name_of(ship->fault)) != 0)) {
            print_message("game %d: ship %d, with fault %d, is wrong in %d of %d rows: \"%s\"\n",
                          number, i, ship->fault, (int)unit->wrong_rows, (int)unit->rows, name);
            score->faults++;
            break;
        }
        clearly_wrong += ship->clearly_wrong;
        if (ship->clearly_wrong >= 3 && name_of(ship->fault)[0] && unit->rows >= 200 &&
            play.wander > 0.1) {
            score->clearly_wrong++;
            score->named += name[0] != '\0';
        }
    }
    if (report->wrong_rows == 0 && clearly_wrong > 0) {
        print_message("game %d passes falsely\n", number);
        score->faults++;
    }
}

TEST(no_false_pass_no_false_accusation_and_no_wrong_diagnosis) {
    const char *asked = getenv("GAMES");
    const int count = asked ? (int)strtol(asked, NULL, 10) : 500;
    struct score_sheet score = {0};
    for (int number = 0; number < count; number++) {
        check_play(number, &score);
    }
    print_message(
        "%d games: %d faults; %d asked for axes; %d of %d wrong ships in long logs named, "
        "%d dead bands as \"late, or a dead band\"\n",
        count, score.faults, score.asked, score.named, score.clearly_wrong, score.both);
    assert_int_equal(score.faults, 0);
    assert_true(4 * score.named > 3 * score.clearly_wrong && 5 * score.asked < count);
}

/* Each has a bug that could pass for a known mistake: a fixed heading, one that is askew, sides
 * that are swapped astern, a timer, or a long lag. */
TEST(a_bug_that_only_looks_like_a_known_mistake_is_not_named) {
    static const int GAMES[] = {4406,  4742,  8585, 27317, 27695, 8771, 14672, 27314,
                                10476, 12072, 5557, 9421,  25001, 8187, 39099, 40922};
    struct score_sheet score = {0};
    for (size_t i = 0; i < LENGTH_OF(GAMES); i++) {
        check_play(GAMES[i], &score);
    }
    assert_int_equal(score.faults + score.asked, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_false_pass_no_false_accusation_and_no_wrong_diagnosis),
        cmocka_unit_test(a_bug_that_only_looks_like_a_known_mistake_is_not_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
